#pragma once

#include "rules/act.hpp"
#include "schema/reader.hpp"

// Giving an entity a component, and taking one away.

namespace satchel::core {

/// With its requirements. `keys` is the component's value, as in a scene.
[[nodiscard]] bool attachComponent(Act& act, EntityId entity, const std::string& component, const Value& keys,
                                   const Compiler& compiler);
[[nodiscard]] bool detachComponent(Act& act, EntityId entity, const std::string& component,
                                   const Compiler& compiler);

/// Whether the entity has this tag, or a component of this name.
bool hasTag(const World& world, EntityId entity, std::string_view tag);

/// Throws DocumentError unless what the entity names (its place, exits, doors, region) is what it should be.
void checkReferences(const World& world, EntityId entity, const Value& source);

}  // namespace satchel::core
