#pragma once

#include <set>
#include "formats/source_file.hpp"
#include "schema/source_spec.hpp"

namespace satchel::core {

struct TableDefinitions {
    /// By id.
    Value definitions;
    /// Whether the definitions have placeholders for `ItemCellResolver`.
    bool hasItemCells = false;
    /// Each part is named as in `UnreadPart::part`.
    std::set<std::string> partsRead;
    std::vector<UnreadPart> unread;
};

/// Makes a definition from each row of the files. There must be at least one file. Throws FileError and
/// DocumentError for an error that stops a whole file from being read.
TableDefinitions readTable(GameFiles& game, const SourceSpec& source, std::span<const SourceFile> files,
                           SourceFaults& faults);

}  // namespace satchel::core
