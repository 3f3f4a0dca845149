#pragma once

#include "base/shared_map.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// A room's players by name. The value is the save of a player who has left, or null for a player who is
/// present.
using Guests = SharedMap<Value>;
using GuestSaves = Guests::Entries;

}  // namespace satchel::core
