#pragma once

#include "session/session.hpp"

namespace satchel::core {

// The facts that only a revealed world shows. Otherwise a player learns them by trying.

/// What a thing accepts, allows and drops, and its hooks.
Words hiddenFactsOfThing(const World& world, EntityId id);
/// An item's size, its durability and charges when new, and its hooks.
Words hiddenFactsOfItem(const ItemDef& item);
/// The goal, if an instruction stands in its place, and the condition that loses the task.
Words hiddenFactsOfTask(const Session& session);

}  // namespace satchel::core
