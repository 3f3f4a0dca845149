#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The name of the column that holds a row's key in a map of rows. In a sheet, it means an unnamed first
/// column.
inline constexpr std::string_view keyColumn = "$key";
/// The name of the column that holds what a `*` stands for.
inline constexpr std::string_view starColumn = "*";

/// A column that a source names.
struct ColumnName {
    std::string name;
    SourcePosition position;
    /// Whether the column names an item in a list of stacks, as `needs/0` or `Material 1` may.
    bool namesStack = false;
    /// Whether one cell of the column may fill a whole list.
    bool fillsList = false;
    /// Whether `values` says what a blank cell stands for.
    bool hasDefault = false;
    /// The columns whose `*` takes the same values as this column's.
    std::vector<std::size_t> partners = {};

    /// A row's cell for such a column is a map, from each text that the `*` stands for to the cell that it
    /// then names. If the file has a column of this very name, the cell is a plain one.
    bool hasStar() const { return contains(name, '*'); }
    /// Whether Satchel fills the column in, so that it is no sign of a filled row.
    bool isSupplied() const;
};

/// The columns that a source names, each once.
class ColumnList {
public:
    /// A row of JSON may have both `name` and `Name`.
    enum class Case : std::uint8_t { ignored, keptApart };

    explicit ColumnList(Case letterCase) : case_(letterCase) {}

    /// The index of the column that a hole names. Adds the column if it is new.
    std::size_t indexOf(std::string_view name, SourcePosition position);
    /// The index of the column that a rule such as `where` names. Prefers an exact match, then the first
    /// match in another letter case, and otherwise adds the column.
    std::size_t indexOfAny(std::string_view name, SourcePosition position);
    ColumnName& operator[](std::size_t index) { return columns_[index]; }
    std::span<const ColumnName> all() const { return columns_; }

private:
    Case case_;
    std::vector<ColumnName> columns_;
    TextMap<std::size_t> indexByName_;
    TextMap<std::size_t> indexByFoldedName_;
};

/// The form in which the names of columns are compared.
std::string foldColumnName(std::string_view name);

/// The folded name with each number replaced by 0, so that `Material 1` and `material 12` give the same
/// result. Empty if the name has no number.
std::string numberingOf(std::string_view name);

/// What the `*` of a folded pattern stands for in the name of a column or a key, if the pattern reads that
/// column. `rivals` are the folded names of the source's columns. A longer pattern among them takes
/// precedence, and so does a plain name unless the `*` stands for a number.
std::optional<std::string> matchStar(std::string_view pattern, std::string_view name, const Words& rivals);

}  // namespace satchel::core
