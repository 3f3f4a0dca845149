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
    /// Whether it names an item in a list of stacks, as `needs/0` or `Material 1` may.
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
    /// What is wrong with the row as a whole. It does not count if the source skips the row on purpose.
    std::optional<Problem> fault;
    /// Whether only one of a sheet's several columns is filled in this row, or a row of JSON is a scalar.
    bool hasOneCell = false;
};

/// The rows of a sheet, or of JSON or YAML.
class Rows {
public:
    /// Gives false for a row that is not data: a divider, or a row without an id.
    using Visit = std::function<bool(Row& row)>;

    virtual ~Rows() = default;
    virtual NumberStyle numberStyle() const = 0;
    /// Throws DocumentError.
    virtual void forEach(const Visit& visit) = 0;
};

// These throw DocumentError. The file and the columns must outlive the result.

std::unique_ptr<Rows> rowsOfSheet(Documents& documents, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults);

/// A row's key in a map of rows. In a sheet, it is the first column if that has no name.
inline constexpr std::string_view keyColumn = "$key";

/// `at` is the pointer to them, with its position.
std::unique_ptr<Rows> rowsOfDocument(Documents& documents, const SourceFile& file,
                                     std::span<const ColumnName> columns, const Value& at);

/// The form in which the names of columns are compared.
std::string foldColumnName(std::string_view name);

/// A folded name with one 0 for each number in it, so that `Material 1` and `material 12` give the same.
/// Empty if the name has no number.
std::string numberingOf(std::string_view name);

}  // namespace satchel::core
