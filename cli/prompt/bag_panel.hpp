#pragma once

#include "io/status.hpp"
#include "model/world.hpp"

namespace satchel::core::cli {

/// The entity's containers and what it wears, drawn for a person. Empty without an entity.
std::string drawBagPanel(const World& world, EntityId entity);

}  // namespace satchel::core::cli
