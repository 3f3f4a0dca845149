#pragma once

#include <map>
#include <set>
#include "formats/sheet.hpp"
#include "schema/source_spec.hpp"
#include "sources/columns.hpp"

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

/// A source's `where`, `values`, `blank` and `scale`.
class CellRules {
public:
    /// `columns` must outlive the rules. Throws DocumentError.
    CellRules(const SourceSpec& source, ColumnList& columns);

    /// The column for which `where` rejects this row, if any. An error value such as `#N/A` is let through,
    /// so that the row is reported and not silently dropped.
    std::optional<std::size_t> refusingColumn(std::span<const Value> cells) const;
    /// Applies `values` and `blank`, and sets a state for each cell.
    void applyTo(std::span<Value> cells, std::vector<CellState>& states) const;
    /// Applies `scale`. Throws DocumentError.
    void scale(std::span<Value> cells, NumberStyle style) const;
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
    bool isWanted(const Value& cell, const Wanted& wanted) const;
    CellState applyToCell(Value& cell, std::size_t column) const;
    CellState applyToMatches(Value& cell, std::size_t column) const;
    /// The cell as a list to whose parts `values` is applied, if `values` lists any of those parts.
    std::optional<Value> withPartsReplaced(const Value& cell, std::size_t column) const;

    const ColumnList& columns_;
    Words blanks_;
    std::vector<std::pair<std::size_t, double>> factors_;
    std::vector<Wanted> wanted_;
    std::map<std::size_t, Meanings> meanings_;
    /// Maps a column without `values` to its twin: a column with `values` whose name differs only in case.
    std::map<std::size_t, std::size_t> twins_;
};

}  // namespace satchel::core
