#pragma once

#include "rules/act.hpp"

// Stacks that leave the containers: onto the ground, or out of the world.

namespace satchel::core {

/// Returns an unused id of the form `PREFIX-N`, where N comes from the world's counter.
std::string nextEntityId(World& world, std::string_view prefix);
/// Strips the number from an id, so `pouch-1` gives `pouch`. An id without a number is returned unchanged.
std::string_view stemOf(std::string_view id);

/// Puts a lifted or new stack on the ground where `beside` stands, as a loot pile or as the stack's own
/// entity. Returns the entity that now lies there.
EntityId putOnGround(Act& act, const Stack& stack, EntityId beside);

/// Drops a stack at its owner's feet, ignoring filters. The outcome's `newEntity` names the first thing
/// dropped.
void spill(Act& act, SlotRef slot);

bool holdsAnything(const World& world, EntityId entity);
/// Whether the stack is a quest item, or holds a quest item at any depth, in a container or a socket.
bool involvesQuestItem(const World& world, const Stack& stack);
/// Refuses if the stack involves a quest item. `deed` is the word that follows "cannot be" in the message.
[[nodiscard]] bool passesQuestRule(Act& act, const Stack& stack, std::string_view deed);
/// Whether the stack is an entity with coins in its wallet. Selling, salvage and crafting spare such a stack.
/// `use` may spend one, because its hook can pay the coins out.
bool holdsCoins(const World& world, const Stack& stack);
/// Whether the stack can be destroyed without losing anything inside it. Socketed gems count only if
/// `sparesGems` is set.
bool isExpendable(const World& world, const Stack& stack, bool sparesGems);
[[nodiscard]] bool refuseNotEmpty(Act& act, const Stack& stack);

/// Destroys copies in a slot, provided that the filters allow it and nothing inside them would be lost.
[[nodiscard]] bool destroyCopies(Act& act, SlotRef slot, int count, bool sparesGems = false);
/// Like destroyCopies, for copies whose data survives elsewhere, such as a gem that goes into a socket.
[[nodiscard]] bool absorbCopies(Act& act, SlotRef slot, int count, bool sparesGems = false);

/// Removes an entity, wherever it is. Its contents fall to the ground. If it is a place, its occupants move
/// to the enclosing place.
void removeEntity(Act& act, EntityId entity);
/// Removes an entity and everything that it holds, without triggering any hook.
void vanish(Act& act, EntityId entity);
/// Like vanish, but first drops on the ground any held entities that the scene defines by name.
void withdraw(Act& act, EntityId entity);
/// Requires an entity that is not carried and holds nothing.
void eraseEntity(Act& act, EntityId entity);
/// Accounts for the copy that the entity represents, or for its stack if it is a loot pile.
void accountForEntity(Act& act, EntityId entity, std::int64_t times);

/// Requires a carried entity.
SlotRef slotOf(const World& world, EntityId entity);

}  // namespace satchel::core
