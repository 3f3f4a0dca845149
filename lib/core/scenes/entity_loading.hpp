#pragma once

#include "rules/act.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// Builds a scene's entities in an empty world, and gives the hooks that this sets off.
std::vector<Trigger> loadEntities(Reader& reader, Value& scene, World& world);

/// Throws DocumentError if an entity's id is also a section's or an order's name, which a step could not tell
/// apart.
void checkNamesApart(const World& world, EntityId entity, SourcePosition position);

}  // namespace satchel::core
