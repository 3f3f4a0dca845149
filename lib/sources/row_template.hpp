#pragma once

#include <span>
#include <string>
#include <vector>
#include "sources/cells.hpp"

namespace satchel::core {

/// The columns that a source names, each once.
class ColumnList {
public:
    std::size_t indexOf(std::string_view name, SourcePosition position);
    std::span<const ColumnName> all() const { return columns_; }

private:
    std::vector<ColumnName> columns_;
    TextMap<std::size_t> indexByName_;
};

/// A text with a column's name in braces for each hole.
class TextTemplate {
public:
    TextTemplate() = default;
    /// Throws DocumentError.
    TextTemplate(const Value& text, ColumnList& columns);

    bool hasHoles() const { return !holes_.empty(); }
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

private:
    Value fillMap(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
    Value fillList(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;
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
