#pragma once

#include <map>
#include <set>
#include "schema/source_spec.hpp"
#include "sources/row_template.hpp"

namespace satchel::core {

/// The effect of a source's `values` and `blank` on a cell.
enum class CellState : std::uint8_t {
    empty,
    asWritten,
    /// `values` replaced the cell.
    replaced,
    /// The cell was blank, and `values` gave it a default.
    defaulted,
    /// `blank` or `values` says that the cell means none.
    blanked,
};

/// A source's `where`, `values` and `blank`.
class CellRules {
public:
    /// Throws DocumentError.
    CellRules(const SourceSpec& source, ColumnList& columns);

    /// The column for which `where` rejects this row, if any. An error value such as `#N/A` is let through,
    /// so that the row is reported and not silently dropped.
    std::optional<std::size_t> refusingColumn(std::span<const Value> cells) const;
    /// Applies `values` and `blank`, and sets a state for each cell.
    void applyTo(std::span<Value> cells, std::vector<CellState>& states) const;
    bool isListedBlank(const Value& cell) const;

private:
    struct Wanted {
        std::size_t column;
        std::set<std::string, std::less<>> texts;
    };

    struct Meanings {
        TextMap<Value> exact;
        TextMap<Value> folded;
    };

    /// Fills `twins_`. In JSON, holes whose names differ only in case are separate columns, although they may
    /// match the same key.
    void findTwins(std::span<const ColumnName> columns);
    /// The column whose `values` apply to this cell. That is the twin column if both match the same key in
    /// this row.
    std::size_t rulingColumn(std::span<const Value> cells, std::size_t column) const;
    const Value* meaningOf(const Value& cell, std::size_t column) const;

    Words blanks_;
    std::vector<Wanted> wanted_;
    std::map<std::size_t, Meanings> meanings_;
    /// Maps a column without `values` to its twin: a column with `values` whose name differs only in case.
    std::map<std::size_t, std::size_t> twins_;
};

}  // namespace satchel::core
