#pragma once

#include <span>
#include <string>
#include <vector>
#include "sources/cells.hpp"

namespace satchel::core {

/// The columns that a source names, each once.
class ColumnList {
public:
    /// A row of JSON may have both `name` and `Name`.
    enum class Case : std::uint8_t { ignored, keptApart };

    explicit ColumnList(Case letterCase) : case_(letterCase) {}

    /// The index of the column that a hole names. Adds the column if it is new.
    std::size_t indexOf(std::string_view name, SourcePosition position);
    /// The index of the column that a rule in `where` or `values` names. Prefers an exact match, then the
    /// first match in another letter case, and otherwise adds the column.
    std::size_t indexOfAny(std::string_view name, SourcePosition position);
    void markAsStack(std::size_t index) { columns_[index].namesStack = true; }
    std::span<const ColumnName> all() const { return columns_; }

private:
    Case case_;
    std::vector<ColumnName> columns_;
    TextMap<std::size_t> indexByName_;
    TextMap<std::size_t> indexByFoldedName_;
};

/// A text with placeholders ("holes"), each of which is a column's name in braces.
class TextTemplate {
public:
    TextTemplate() = default;
    /// Throws DocumentError.
    TextTemplate(const Value& text, ColumnList& columns);

    bool hasHoles() const { return !holes_.empty(); }
    /// The index of each hole's column.
    std::span<const std::size_t> holes() const { return holes_; }
    /// Whether more than spaces lies between two holes, as in `{Kind}-{ID}`.
    bool joinsHoles() const;
    /// Fills the holes from a row. Returns the cell itself if the text is a single hole, and null if all the
    /// holes are blank. Throws DocumentError.
    Value fill(std::span<const Value> cells) const;

private:
    /// The literal texts around the holes. There is one more text than there are holes.
    Words texts_;
    std::vector<std::size_t> holes_;
    SourcePosition position_;
};

/// An item's or a recipe's definition, with holes to be filled from a row.
class RowTemplate {
public:
    /// Throws DocumentError.
    RowTemplate(const Value& written, const Shape& shape, ColumnList& columns, bool isOutermost = true);

    /// Returns null if the template has holes and all are blank, unless it is the outermost map. A cell that
    /// does not suit its field counts as blank, and adds an error.
    Value fill(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    /// Marks the columns that name the items in a list of stacks.
    void markStackColumns(ColumnList& columns, bool isInStackList = false) const;

private:
    Value fillMap(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    Value fillList(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    /// Whether this template is a stack or an ingredient whose count is 0 in this row.
    bool countsNone(std::span<const Value> cells) const;
    void checkKey(const Member& member, bool isOutermost) const;

    Value written_;
    const Shape* shape_;
    bool hasHoles_ = false;
    bool isOutermost_;
    TextTemplate text_;
    /// For a map, the key of each element of `parts_`.
    std::vector<TextTemplate> keys_;
    std::vector<RowTemplate> parts_;
};

/// Throws DocumentError for `{Name}` without quotes, which YAML reads as a map.
void rejectUnquotedHole(const Value& value);

}  // namespace satchel::core
