#pragma once

#include "base/shared_map.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// A room's players by name: the save of each who has left, and null for each who is there.
using Guests = SharedMap<Value>;
using GuestSaves = Guests::Entries;

}  // namespace satchel::core
