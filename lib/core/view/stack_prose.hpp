#pragma once

#include "model/world.hpp"
#include "rules/prices.hpp"

namespace satchel::core {

/// `Sword ×1 (durability 3/10)`
void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount = true);

/// `Bread for 10 coins`, `Gem ×3 for 5 coins each`
void appendWareInProse(std::string& out, const World& world, const Ware& ware);

}  // namespace satchel::core
