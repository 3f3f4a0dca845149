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
    /// Whether it has lists of maps, or maps.
    bool holdsMaps = false;
    bool holdsLists = false;
};

/// A sheet, or one list or map of rows.
struct Sample {
    /// A JSON pointer to them.
    std::string at;
    std::vector<SampleColumn> columns;

    const SampleColumn* find(std::string_view name) const;
};

/// Finds the rows in a file. Throws FileError and DocumentError.
std::vector<Sample> samplesOf(Documents& documents, const SourceFile& file);

}  // namespace satchel::core
