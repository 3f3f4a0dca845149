#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>
#include "sources/source_file.hpp"

namespace satchel::core {

/// A column that a source names.
struct ColumnName {
    std::string name;
    SourcePosition position;
};

/// How a file writes its numbers.
struct NumberStyle {
    bool commaIsDecimal = true;
    /// Whether 1.000 could be a thousand.
    bool pointMayGroup = false;
};

/// The rows of a file, cut down to some of its columns.
class Rows {
public:
    /// It gets a cell for each column, with its position: null if it is blank, and in a sheet otherwise text.
    /// It gives false for a row that is none of the data's, since it has no id.
    using Visit = std::function<bool(std::span<Value> cells)>;

    virtual ~Rows() = default;
    virtual NumberStyle numberStyle() const = 0;
    /// Throws DocumentError.
    virtual void forEach(const Visit& visit) = 0;
};

// These throw DocumentError. The file and the columns must outlive the result.

std::unique_ptr<Rows> rowsOfSheet(Documents& documents, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults);

inline constexpr std::string_view keyColumn = "$key";

/// `at` is the pointer to them, with its position.
std::unique_ptr<Rows> rowsOfDocument(Documents& documents, const SourceFile& file,
                                     std::span<const ColumnName> columns, const Value& at);

/// The form in which the names of columns are compared.
std::string foldColumnName(std::string_view name);

inline constexpr auto sheetSeparators = std::to_array<char>({',', ';', '\t'});

}  // namespace satchel::core
