#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// `Sword ×1 (durability 3/10)`
void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount = true);

}  // namespace satchel::core
