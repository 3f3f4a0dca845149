#pragma once

#include <map>
#include <set>
#include "schema/source_spec.hpp"
#include "sources/row_template.hpp"

namespace satchel::core {

/// What `values` and `blank` made of a cell.
enum class CellState : std::uint8_t {
    empty,
    asWritten,
    /// `values` says what it stands for.
    replaced,
    /// It was blank, and `values` gave it a default.
    defaulted,
    /// `blank` or `values` says that it means none.
    blanked,
};

/// A source's `where`, `values` and `blank`.
class CellRules {
public:
    /// Throws DocumentError.
    CellRules(const SourceSpec& source, ColumnList& columns);

    /// The column for which `where` turns this row away, if any. It lets an error value such as `#N/A` pass,
    /// so that the row is reported and does not vanish.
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

    /// Holes of JSON that differ only in case are columns apart, though they may name one key.
    void findTwins(std::span<const ColumnName> columns);
    /// The column whose `values` apply to this cell: its twin's, if in this row the two are one key.
    std::size_t rulingColumn(std::span<const Value> cells, std::size_t column) const;
    const Value* meaningOf(const Value& cell, std::size_t column) const;

    Words blanks_;
    std::vector<Wanted> wanted_;
    std::map<std::size_t, Meanings> meanings_;
    /// For a column without `values`, one with them whose name differs only in case.
    std::map<std::size_t, std::size_t> twins_;
};

}  // namespace satchel::core
