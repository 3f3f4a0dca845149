#pragma once

#include "model/world.hpp"
#include "schema/writer.hpp"

// The parts of an entity's record in a save.

namespace satchel::core {

/// The entity's keys as a scene gives them, without its stacks, its place and the copy that it is.
Value blueprintKeysOf(const World& world, EntityId entity, Writer::Part part);
/// The entity's state, apart from its containers. `start` is what a load will start the entity from. A key
/// that a save lacks leaves the value of `start`, so an empty value is written where `start` has another.
Value ownStateOf(const World& world, EntityId entity, const Entity& start);
void addSavedContainers(const World& world, EntityId entity, Value& state);

}  // namespace satchel::core
