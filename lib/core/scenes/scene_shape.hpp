#pragma once

#include <array>

#include "schema/shape.hpp"

namespace satchel::core {

/// The keys of a scene that are maps by id.
inline constexpr auto catalogKeys =
    std::to_array<std::string_view>({"items", "enchantments", "recipes", "sets", "lootTables", "components"});
inline constexpr std::string_view entitiesKey = "entities";

/// The shape of a whole scene file.
const Shape& sceneShape();

}  // namespace satchel::core
