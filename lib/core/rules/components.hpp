#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// The entity's keys as a scene would write them, without its stacks.
Value keysOf(const World& world, EntityId entity);
bool isComponent(const Catalog& catalog, std::string_view name);
bool hasBuiltIn(const Entity& entity, std::string_view component);
/// Whether the entity has this tag, or a component of this name.
bool hasTag(const World& world, EntityId entity, std::string_view tag);

/// Throws DocumentError unless each reference of the entity (its place, exits, doors and region) names an
/// entity of the right kind.
void checkReferences(const World& world, EntityId entity, const Value& source);

}  // namespace satchel::core
