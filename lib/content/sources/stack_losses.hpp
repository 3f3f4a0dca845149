#pragma once

#include "sources/row_paths.hpp"
#include "sources/rows.hpp"

namespace satchel::core {

/// Finds the stacks of a row of JSON, YAML, Godot or Unity that a source would lose or misread.
class StackLosses {
public:
    /// The arguments must outlive the object. `engine` is null unless the rows are an engine's.
    StackLosses(std::span<const ColumnName> columns, const RowPaths& paths, const EngineFiles* engine);

    /// Adds its findings to `row`. `matches` has an element for each column.
    void check(const Value& written, std::span<const StarMatches> matches, Row& row) const;

private:
    /// Stacks that the source reads by number: the elements of a list, or keys such as `mat1` and `mat2`.
    struct Series {
        /// The path of the list or map that holds the stacks.
        Words path;
        std::string numbering;
        /// For each folded index or key, the columns that read from it.
        TextMap<std::vector<std::size_t>> readers;
    };

    void findSeries();
    void checkSeries(const Value& written, const Series& series, Row& row) const;
    void checkLengths(std::size_t column, std::span<const StarMatches> matches, Row& row) const;
    void checkNamelessMatch(std::size_t column, const StarMatch& match, Row& row) const;

    std::span<const ColumnName> columns_;
    const RowPaths& paths_;
    const EngineFiles* engine_;
    std::vector<Series> series_;
};

}  // namespace satchel::core
