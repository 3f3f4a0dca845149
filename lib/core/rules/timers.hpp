#pragma once

#include <functional>
#include <optional>

#include "model/world.hpp"

namespace satchel::core {

// The clock, and the buffs and cooldowns that it ends.

/// Ends the buffs for which `isOver(stat, buff)` returns true.
void endBuffs(World& world, EntityId entity,
              const std::function<bool(const std::string&, const Buff&)>& isOver);
/// Moves the clock forward, and ends the buffs and cooldowns that run out.
void advanceClock(World& world, Millis until);

/// Returns nullopt if no entity has a `tick` hook.
std::optional<Millis> nextTick(const World& world, Millis period);

/// When the first buff or cooldown runs out.
std::optional<Millis> nextDeadline(const World& world);

}  // namespace satchel::core
