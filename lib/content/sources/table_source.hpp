#pragma once

#include <set>
#include "schema/source_spec.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

struct TableDefinitions {
    /// By id.
    Value definitions;
    /// Whether the definitions have placeholders for `resolveItemCells`.
    bool hasItemCells = false;
    /// Each part is named as in `UnreadPart::part`.
    std::set<std::string> partsRead;
    std::vector<UnreadPart> unread;
};

/// Makes a definition from each row of a sheet, or of JSON or YAML. Throws DocumentError for an error that
/// stops the whole file from being read.
TableDefinitions readTable(Documents& documents, const SourceSpec& source, const SourceFile& file,
                           SourceFaults& faults);

}  // namespace satchel::core
