#pragma once

#include "io/printable.hpp"
#include "io/status.hpp"
#include "model/world.hpp"

namespace satchel::core::cli {

/// The entity's containers and what it wears, drawn for a person. Empty without an entity.
Printable drawBagPanel(const World& world, EntityId entity);

}  // namespace satchel::core::cli
