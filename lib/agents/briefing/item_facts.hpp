#pragma once

#include "base/text.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// How much `details` tells. A task with `reveal` shows everything.
enum class Revealing : std::uint8_t { whatIsSeen, everything };

/// What a copy is and does, as far as a player can tell: `heals 30`, `worn as ring: speed +50%`.
Words factsOfCopy(const World& world, const Stack& stack, Revealing revealing = Revealing::whatIsSeen);

}  // namespace satchel::core
