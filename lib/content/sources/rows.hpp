#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "sources/source_file.hpp"

namespace satchel::core {

/// A column that a source names.
struct ColumnName {
    std::string name;
    SourcePosition position;
    /// Whether the column names an item in a list of stacks, as `needs/0` or `Material 1` may.
    bool namesStack = false;
};

/// How a file writes its numbers.
struct NumberStyle {
    bool commaIsDecimal = true;
    /// Whether 1.000 could be a thousand.
    bool pointMayGroup = false;
};

/// One row of a file, cut down to the columns that a source names.
struct Row {
    /// A cell for each column, with its position. A blank cell is null, and any other cell of a sheet is
    /// text.
    std::vector<Value> cells;
    /// The stacks that the source has no hole for, such as `needs/2` beside `needs/0` and `needs/1`.
    std::vector<Member> unmappedStacks;
    /// An error in the row as a whole. The error is ignored if the source skips the row on purpose.
    std::optional<Problem> fault;
    /// Whether only one of a sheet's several columns is filled in this row, or a row of JSON is a scalar.
    bool hasOneCell = false;
};

/// The rows of a sheet, or of JSON or YAML.
class Rows {
public:
    /// Returns false for a row that is not data: a divider, or a row without an id.
    using Visit = std::function<bool(Row& row)>;

    virtual ~Rows() = default;
    virtual NumberStyle numberStyle() const = 0;
    /// Throws DocumentError.
    virtual void forEach(const Visit& visit) = 0;
};

// `rowsOfSheet` and `rowsOfDocument` throw DocumentError. The file and the columns must outlive the result.

std::unique_ptr<Rows> rowsOfSheet(Documents& documents, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults);

/// The name of the column that holds a row's key in a map of rows. In a sheet, it means an unnamed first
/// column.
inline constexpr std::string_view keyColumn = "$key";

/// `at` is the JSON pointer to the rows, with its position in the scene.
std::unique_ptr<Rows> rowsOfDocument(Documents& documents, const SourceFile& file,
                                     std::span<const ColumnName> columns, const Value& at);

/// The form in which the names of columns are compared.
std::string foldColumnName(std::string_view name);

/// The folded name with each number replaced by 0, so that `Material 1` and `material 12` give the same
/// result. Empty if the name has no number.
std::string numberingOf(std::string_view name);

}  // namespace satchel::core
