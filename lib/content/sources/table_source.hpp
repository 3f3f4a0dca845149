#pragma once

#include <set>
#include "schema/source_spec.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

struct TableDefinitions {
    /// By id.
    Value definitions;
    /// Whether it has cells that wait for resolveItemCells.
    bool hasItemCells = false;
    /// Named as in UnreadPart.
    std::set<std::string> partsRead;
    std::vector<UnreadPart> unread;
};

/// A definition for each row of a sheet, or of JSON or YAML. Throws DocumentError for what stops the whole
/// file.
TableDefinitions readTable(Documents& documents, const SourceSpec& source, const SourceFile& file,
                           SourceFaults& faults);

}  // namespace satchel::core
