#pragma once

#include "model/world.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// Whether the records are of every entity that there was, or only of a player and what that player carries.
/// A guest's are applied to a world at play.
enum class Coverage : std::uint8_t { wholeWorld, player, guest };

/// Makes the world what a save's records say, losing nothing but copies of items that are no more.
/// Throws DocumentError; warnings go to the reader.
void applyRecords(Reader& reader, World& world, const Value::Map& records, const Words& gone,
                  const std::string& player, Coverage coverage);

}  // namespace satchel::core
