#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// The entity as a scene would give it, without its stacks.
Value keysOf(const World& world, EntityId entity);
bool isComponent(const Catalog& catalog, std::string_view name);
bool hasBuiltIn(const Entity& entity, std::string_view component);
/// Whether the entity has this tag, or a component of this name.
bool hasTag(const World& world, EntityId entity, std::string_view tag);

/// Throws DocumentError unless what the entity names (its place, exits, doors, region) is what it should be.
void checkReferences(const World& world, EntityId entity, const Value& source);

}  // namespace satchel::core
