#pragma once

#include <functional>
#include "scenes/source_reader.hpp"
#include "sources/cells.hpp"
#include "sources/text_template.hpp"

namespace satchel::core {

/// A definition, or a part of one, with holes to be filled from a row.
class RowTemplate {
public:
    /// Also records in `columns` how each column is used. Throws DocumentError.
    RowTemplate(const Value& written, const Shape& shape, ColumnList& columns);

    /// Returns null if the template has holes and all are blank, unless it is the outermost map. A cell that
    /// does not suit its field counts as blank, and adds an error.
    Value fill(std::span<const Value> cells, CellReader& reader, SourceFaults& faults) const;

private:
    using Cells = std::span<const Value>;
    using ColumnSet = std::vector<std::size_t>;

    RowTemplate(const Value& written, const Shape& shape, ColumnList& columns, bool isOutermost);

    void checkKey(const Member& member) const;
    void markColumns(ColumnList& columns, bool isInStackList) const;
    /// Adds the columns of the holes that have a `*`. Without `isDeep`, it leaves out the inner lists and the
    /// inner members that repeat by themselves.
    void listStars(const ColumnList& columns, bool isDeep, ColumnSet& stars) const;
    /// Decides which parts are repeated for each match of a `*`.
    void findRepeats(ColumnList& columns);
    void repeatFor(ColumnList& columns, ColumnSet leading, ColumnSet bound);

    /// Calls `use` with the row's cells as they are for each match, or once if this part is not repeated.
    void forEachRepeat(Cells cells, const std::function<void(Cells)>& use) const;
    Value fillText(Cells cells, CellReader& reader) const;
    Value fillMap(Cells cells, CellReader& reader, SourceFaults& faults) const;
    Value fillList(Cells cells, CellReader& reader, SourceFaults& faults) const;
    const RowTemplate* partAt(std::string_view key) const;
    /// Whether this is a stack whose count is 0 in this row, or a repeated stack that names nothing.
    bool isNoStack(Cells cells) const;

    Value written_;
    const Shape* shape_;
    bool hasHoles_ = false;
    bool isOutermost_;
    /// Whether this is the `count` of a stack.
    bool isCount_ = false;
    TextTemplate text_;
    /// For a map, the key of each element of `parts_`.
    std::vector<TextTemplate> keys_;
    std::vector<RowTemplate> parts_;
    /// The columns whose matches repeat this part, and all the columns whose `*` takes each match in turn.
    ColumnSet leadingStars_;
    ColumnSet boundStars_;
};

}  // namespace satchel::core
