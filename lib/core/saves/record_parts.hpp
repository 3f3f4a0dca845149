#pragma once

#include "model/world.hpp"
#include "schema/writer.hpp"

// The parts of an entity's record in a save.

namespace satchel::core {

/// The entity's keys in the form of a scene, without its stacks, its place, and its own item and copy data.
Value blueprintKeysOf(const World& world, EntityId entity, Writer::Part part);
/// The entity's state, apart from its containers. `start` is the entity as a load will find it. A key that a
/// save lacks keeps its value from `start`, so a value that play has cleared is written explicitly.
Value ownStateOf(const World& world, EntityId entity, const Entity& start);
void addSavedContainers(const World& world, EntityId entity, Value& state);

}  // namespace satchel::core
