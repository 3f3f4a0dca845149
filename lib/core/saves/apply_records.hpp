#pragma once

#include "model/world.hpp"
#include "saves/saved_records.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

enum class Coverage : std::uint8_t {
    /// The records cover every entity that play has changed.
    wholeWorld,
    /// The records cover only a player and what that player carries.
    player,
    /// Like `player`, but applied to a world that is already in play, as when a guest joins a room.
    playerAtPlay,
};

/// Applies a save's records to the world. Only copies of retired items are discarded; anything else that
/// cannot be in play is set aside. Throws DocumentError; warnings go to the reader.
void applyRecords(Reader& reader, World& world, const SavedRecords& records, Coverage coverage);

}  // namespace satchel::core
