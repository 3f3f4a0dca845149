#pragma once

#include "model/world.hpp"
#include "saves/saved_records.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

enum class Coverage : std::uint8_t {
    /// The records are of every entity that play has changed.
    wholeWorld,
    /// They are only of a player and what that player carries.
    player,
    /// The same, applied to a world at play, as when a guest joins a room.
    playerAtPlay,
};

/// Makes the world what a save's records say. It discards only copies of retired items, and sets aside
/// whatever else cannot be in play. Throws DocumentError; warnings go to the reader.
void applyRecords(Reader& reader, World& world, const SavedRecords& records, Coverage coverage);

}  // namespace satchel::core
