#pragma once

#include "rules/act.hpp"

// Stacks that leave the containers: onto the ground, or out of the world.

namespace satchel::core {

/// `PREFIX-N`, from the world's counter.
std::string nextEntityId(World& world, std::string_view prefix);
/// `pouch` of `pouch-1`; an id without a number is its own stem.
std::string_view stemOf(std::string_view id);

/// Lays a lifted or new stack where this entity stands: as loot, or as itself. Gives what now lies there.
EntityId putOnGround(Act& act, const Stack& stack, EntityId beside);

/// Lets a stack fall at its owner's feet, whatever the filters. The result names the first thing to lie
/// there.
void spill(Act& act, SlotRef slot);

bool holdsAnything(const World& world, EntityId entity);
/// Whether it is a quest item, or holds one at any depth, in a container or a socket.
bool involvesQuestItem(const World& world, const Stack& stack);
/// `deed` completes "cannot be".
[[nodiscard]] bool passesQuestRule(Act& act, const Stack& stack, std::string_view deed);
/// Whether the stack can go without taking what it holds along. Gems count only where `sparesGems` says so.
bool isExpendable(const World& world, const Stack& stack, bool sparesGems);
[[nodiscard]] bool refuseNotEmpty(Act& act, const Stack& stack);

/// Takes copies out of a slot and out of the world, if filters allow and nothing else would be lost.
[[nodiscard]] bool destroyCopies(Act& act, SlotRef slot, int count, bool sparesGems = false);
/// As destroyCopies, for copies whose data lives on elsewhere, as a gem's does in a socket.
[[nodiscard]] bool absorbCopies(Act& act, SlotRef slot, int count, bool sparesGems = false);

/// Removes an entity, wherever it is. What it held falls to the ground, and who was in it is where it was.
void removeEntity(Act& act, EntityId entity);
/// Removes an entity with all that it holds, and sets off no hook.
void vanish(Act& act, EntityId entity);
/// As vanish, but what the scene defines by name falls out first.
void withdraw(Act& act, EntityId entity);
/// Requires an entity that is not carried and holds nothing.
void eraseEntity(Act& act, EntityId entity);
/// Accounts for the copy that an entity is, or the pile.
void accountForEntity(Act& act, EntityId entity, std::int64_t times);

/// Requires a carried entity.
SlotRef slotOf(const World& world, EntityId entity);

}  // namespace satchel::core
