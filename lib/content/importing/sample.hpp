#pragma once

#include <set>

#include "formats/source_file.hpp"

namespace satchel::core {

/// What a file has in one column or, for other rows, at one path. A path has `*` for the indexes of a list.
struct SampleColumn {
    std::string name;
    /// The distinct cells, leaving out blanks, lists and maps.
    std::set<std::string> cells = {};
    Words firstCells = {};
    std::string lastCell = {};
    /// Whether any cell is a map or a list of maps.
    bool holdsMaps = false;
    bool holdsLists = false;
    /// Whether any cell is a reference to another file of Godot or Unity.
    bool holdsReferences = false;
    /// The number of cells that are not blank.
    std::size_t filled = 0;
    /// The line of the first row that is blank in this column but fills most of the others, or 0 if there is
    /// none.
    std::uint32_t firstGap = 0;
    /// For references to items whose ids are not their files' names, the key that has an item's id.
    std::string idKey = {};
    /// What an engine gives the key where a file leaves it out, or null if that is not known.
    Value defaultCell = {};

    bool hasRepeats() const { return !holdsLists && !holdsMaps && filled > cells.size(); }
    bool holdsOnlyNumbers() const;
    bool isInAList() const { return contains(name, '*'); }
};

/// A sheet, one list or map of rows, or the files of a project that have one script.
struct Sample {
    /// The keys by which a source finds the rows, such as `file`, `sheet` and `at`.
    Value keys;
    /// Where the rows are, for messages.
    std::string label;
    /// The name of the file, the sheet or the script, or the last key of `at`.
    std::string name;
    std::vector<SampleColumn> columns;
    std::size_t rows = 0;
    bool isSheet = false;
    /// Whether nothing marks these rows as items, while the same file or project has rows that are marked.
    bool isAside = false;
    /// The column that must be the id, if the project's other tables have settled that.
    std::string idColumn;
    /// The numbers, counted from 1, of a sheet's columns that have cells but no name.
    std::vector<std::size_t> unnamedColumns;
    /// Messages about what was assumed, and about what could not be determined, about the file's layout.
    Words notices;
    Words doubts;

    const SampleColumn* find(std::string_view wanted) const;
    bool hasKnownColumn() const;
};

/// Samples a list or a map of rows. `engine` is null unless the rows are an engine's.
Sample sampleOfRows(const Value& rows, const EngineFiles* engine);

/// Finds the rows in a sheet, a workbook, or a file of JSON or YAML. Each sample starts with these `keys`.
/// Throws FileError and DocumentError.
std::vector<Sample> samplesOf(GameFiles& game, const SourceFile& file, const Value& keys);

}  // namespace satchel::core
