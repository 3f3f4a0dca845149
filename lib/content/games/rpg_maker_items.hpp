#pragma once

#include "games/rpg_maker_slots.hpp"
#include "scenes/source_reader.hpp"

namespace satchel::core {

/// Whether a row with this trimmed name is empty, or only divides the editor's list.
bool isUnusedRpgMakerRow(std::string_view name);

/// Records the line of the row that has this id. Throws DocumentError if an earlier row has the id.
void claimRpgMakerId(TextMap<std::uint32_t>& lineById, const std::string& id, SourcePosition position);

/// The items that the `Items.json`, `Weapons.json` or `Armors.json` of RPG Maker MV or MZ defines, by id.
/// Each feature that Satchel does not support gets a warning. Throws DocumentError.
Value readRpgMakerItems(const Value& rows, const RpgMakerSlots& slots, SourceFaults& faults);

}  // namespace satchel::core
