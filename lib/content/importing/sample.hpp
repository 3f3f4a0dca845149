#pragma once

#include <set>

#include "schema/documents.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

/// What a file has in one column or, for JSON, at one path of its rows.
struct SampleColumn {
    std::string name;
    /// Each different cell that is not blank, list or map.
    std::set<std::string> cells = {};
    Words firstCells = {};
    std::string lastCell = {};
    /// Whether it has lists of maps, or maps.
    bool holdsMaps = false;
    bool holdsLists = false;
    std::size_t longestList = 0;
    /// The rows in which it is not blank.
    std::size_t filled = 0;
    /// The line of the first row that is blank here, and fills most of the other columns; otherwise 0.
    std::uint32_t firstGap = 0;

    bool hasRepeats() const { return !holdsLists && !holdsMaps && filled > cells.size(); }
};

/// A sheet, or one list or map of rows.
struct Sample {
    /// A JSON pointer to them.
    std::string at;
    /// The name of the file without its extension, or the last key of the pointer.
    std::string name;
    std::vector<SampleColumn> columns;
    std::size_t rows = 0;
    bool isSheet = false;
    /// Whether none of its columns is known, while another table of its file has known ones.
    bool isAside = false;
    /// The numbers of a sheet's columns that have cells and no name, from 1.
    std::vector<std::size_t> unnamedColumns;
    /// What could not be told about the file's layout.
    Words doubts;

    const SampleColumn* find(std::string_view wanted) const;
};

/// Finds the rows in a file. Throws FileError and DocumentError.
std::vector<Sample> samplesOf(Documents& documents, const SourceFile& file);

}  // namespace satchel::core
