#pragma once

#include "sources/source_file.hpp"

namespace satchel::core {

/// The items that the `Items.json`, `Weapons.json` or `Armors.json` of RPG Maker MV or MZ defines, by id.
/// Each feature that Satchel does not support gets a warning. Throws FileError and DocumentError.
Value readRpgMakerItems(Documents& documents, const SourceFile& file, SourceFaults& faults);

}  // namespace satchel::core
