#pragma once

#include "sources/columns.hpp"

namespace satchel::core {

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

/// Throws DocumentError for `{Name}` without quotes, which YAML reads as a map.
void rejectUnquotedHole(const Value& value);

}  // namespace satchel::core
