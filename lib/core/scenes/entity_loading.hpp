#pragma once

#include "rules/act.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// Builds a scene's entities in an empty world, and returns the hooks that building them triggers.
std::vector<Trigger> loadEntities(Reader& reader, Value& scene, World& world);

/// Throws DocumentError if one of this entity's containers or orders is named like any entity's id, since a
/// step could not tell the two apart.
void checkNamesApart(const World& world, EntityId entity, SourcePosition position);

}  // namespace satchel::core
