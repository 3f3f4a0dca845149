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

    /// For a hole.
    std::size_t indexOf(std::string_view name, SourcePosition position);
    /// For a rule: the column of that very name, or else the first in another case.
    std::size_t indexOfAny(std::string_view name, SourcePosition position);
    void markAsStack(std::size_t index) { columns_[index].namesStack = true; }
    std::span<const ColumnName> all() const { return columns_; }

private:
    Case case_;
    std::vector<ColumnName> columns_;
    TextMap<std::size_t> indexByName_;
    TextMap<std::size_t> indexByFoldedName_;
};

/// A text with a column's name in braces for each hole.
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
    /// The cell itself if the text is one hole, and null if all its holes are blank. Throws DocumentError.
    Value fill(std::span<const Value> cells) const;

private:
    /// One more than there are holes.
    Words texts_;
    std::vector<std::size_t> holes_;
    SourcePosition position_;
};

/// A definition with holes.
class RowTemplate {
public:
    /// Throws DocumentError.
    RowTemplate(const Value& written, const Shape& shape, ColumnList& columns, bool isOutermost = true);

    /// Null if it has holes and all are blank. A cell that does not suit its field counts as blank, and adds
    /// an error.
    Value fill(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    /// Marks the columns that name the items in a list of stacks.
    void markStackColumns(ColumnList& columns, bool isInStackList = false) const;

private:
    Value fillMap(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    Value fillList(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    /// Whether it is a stack or an ingredient, and this row has 0 for its count.
    bool countsNone(std::span<const Value> cells) const;
    void checkKey(const Member& member, bool isOutermost) const;

    Value written_;
    const Shape* shape_;
    bool hasHoles_ = false;
    bool isOutermost_;
    TextTemplate text_;
    /// For a map, one for each part.
    std::vector<TextTemplate> keys_;
    std::vector<RowTemplate> parts_;
};

/// Throws DocumentError for `{Name}` without quotes, which YAML reads as a map.
void rejectUnquotedHole(const Value& value);

}  // namespace satchel::core
