#pragma once

#include "base/value.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// The items, enchantments, recipes, sets, loot tables and components, as a scene would give them.
Value writeDefinitions(const World& world);

}  // namespace satchel::core
