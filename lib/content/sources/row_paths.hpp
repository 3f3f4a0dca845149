#pragma once

#include "formats/engine_files.hpp"
#include "sources/columns.hpp"

namespace satchel::core {

/// One of the elements or members that a `*` stands for.
struct StarMatch {
    std::string key;
    const Value* element;
    /// What the rest of the path finds in the element, or null.
    const Value* cell;
};

struct StarMatches {
    /// The list or the map that has the matches, or null if the row lacks it.
    const Value* holder = nullptr;
    std::vector<StarMatch> all;
};

/// Finds a source's columns in rows of JSON, YAML, Godot or Unity, in which a column's name is a path. Keys
/// match in any letter case. The functions throw what `EngineFiles::opened` throws.
class RowPaths {
public:
    /// `engine` is null unless the rows are an engine's.
    RowPaths(std::span<const ColumnName> columns, EngineFiles* engine);

    const Words& pathOf(std::size_t column) const { return paths_[column]; }
    const Value* find(const Value& from, std::span<const std::string> path) const;
    /// Takes a `*` in the column's name literally.
    const Value* cellOf(const Value& row, std::size_t column) const;
    StarMatches matchesOf(const Value& row, std::size_t column) const;
    /// The part of the column's path that follows its first `*`.
    std::span<const std::string> pathAfterStar(std::size_t column) const;
    const Value& opened(const Value& value) const {
        return engine_ != nullptr ? engine_->opened(value) : value;
    }

private:
    std::size_t starOf(std::size_t column) const;

    std::span<const ColumnName> columns_;
    EngineFiles* engine_;
    std::vector<Words> paths_;
    /// The folded name of each column, and of each list or map on the way to one.
    Words rivals_;
};

}  // namespace satchel::core
