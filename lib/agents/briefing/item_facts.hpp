#pragma once

#include "base/text.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// What a copy is and does, as far as a player can tell: `heals 30`, `worn as ring: speed +50%`.
Words factsOfCopy(const World& world, const Stack& stack);

}  // namespace satchel::core
