#pragma once

#include "rules/act.hpp"

namespace satchel::core {

[[nodiscard]] bool useStack(Act& act, SlotRef slot, EntityId target = {});

/// Whether the entity is a target, or a lock that is still locked, that takes this item.
bool accepts(const Entity& target, const ItemDef& item);
/// Whether a use would destroy a copy of this stack.
bool isSpentByUse(const World& world, const Stack& stack);

/// Requires a living or dead entity. Emits `healed`.
void heal(Act& act, EntityId entity, double amount);
bool walletCanTake(const std::optional<Wallet>& wallet, std::int64_t amount);

/// Gives the stack other data, made canonical.
void reviseData(World& world, Spot spot, CopyData data);

/// Moves the clock forward, and ends the buffs and cooldowns that run out.
void advanceClock(World& world, Millis until);
/// Nothing if no entity has a `tick` hook.
std::optional<Millis> nextTick(const World& world, Millis period);
/// When the first buff or cooldown runs out.
std::optional<Millis> nextDeadline(const World& world);

}  // namespace satchel::core
