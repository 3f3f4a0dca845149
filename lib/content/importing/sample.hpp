#pragma once

#include <set>

#include "schema/documents.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

/// What a file has in one column or, for JSON, at one path of its rows.
struct SampleColumn {
    std::string name;
    /// The distinct cells, leaving out blanks, lists and maps.
    std::set<std::string> cells = {};
    Words firstCells = {};
    std::string lastCell = {};
    /// Whether any cell is a map or a list of maps.
    bool holdsMaps = false;
    bool holdsLists = false;
    std::size_t longestList = 0;
    /// The number of rows in which this column is not blank.
    std::size_t filled = 0;
    /// The line of the first row that is blank in this column but fills most of the others, or 0 if there is
    /// none.
    std::uint32_t firstGap = 0;

    bool hasRepeats() const { return !holdsLists && !holdsMaps && filled > cells.size(); }
};

/// A sheet, or one list or map of rows.
struct Sample {
    /// A JSON pointer to the rows.
    std::string at;
    /// The name of the file without its extension, or the last key of the pointer.
    std::string name;
    std::vector<SampleColumn> columns;
    std::size_t rows = 0;
    bool isSheet = false;
    /// Whether this table has no recognised column, while another table in the same file has one.
    bool isAside = false;
    /// The numbers, counted from 1, of a sheet's columns that have cells but no name.
    std::vector<std::size_t> unnamedColumns;
    /// Messages about what could not be determined about the file's layout.
    Words doubts;

    const SampleColumn* find(std::string_view wanted) const;
};

/// Finds the rows in a file. Throws FileError and DocumentError.
std::vector<Sample> samplesOf(Documents& documents, const SourceFile& file);

}  // namespace satchel::core
