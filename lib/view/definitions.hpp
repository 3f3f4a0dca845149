#pragma once

#include "base/value.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// The items, recipes, sets and loot tables, as a scene would give them.
Value writeDefinitions(const World& world);

}  // namespace satchel::core
