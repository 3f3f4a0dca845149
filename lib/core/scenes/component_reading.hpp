#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// Reads the scene's own components. A requirement that is unknown or closes a cycle is reported and dropped.
void readComponents(Reader& reader, const Value& scene, Catalog& catalog);

/// Reports faults in the keys that components add to an entity, even if no entity uses the component.
void checkComponents(Reader& reader, const Catalog& catalog);

}  // namespace satchel::core
