#pragma once

#include <string>

#include "rules/act.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

// What only an author does to entities: making them, moving them about and setting their fields.

/// Without `at`, anything but a place or a region appears where the actor is.
EntityId spawnEntity(Act& act, const std::string& id, const Value& keys, const Compiler& compiler);
[[nodiscard]] bool teleportEntity(Act& act, EntityId entity, EntityId place);
[[nodiscard]] bool respawnEntity(Act& act, EntityId entity);
/// A field of one of the scene's components, or a flag of a built-in one.
void setField(Act& act, EntityId entity, std::string_view component, std::string_view field,
              const Value& value);

}  // namespace satchel::core
