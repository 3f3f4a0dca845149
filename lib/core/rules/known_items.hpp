#pragma once

#include <set>

#include "base/text.hpp"
#include "model/world.hpp"

// The items that a player knows of: those in sight, and those that a recipe names. To a player, the name of
// any other item must be no different from an invented name.

namespace satchel::core {

/// An unidentified copy does not make its item known.
std::set<ItemId> itemsKnownTo(const World& world, EntityId player);
/// Whether the case-folded name belongs to a known item, or is the stand-in of a copy in sight.
bool knowsItemCalled(const World& world, EntityId player, std::string_view name);
/// The ids and display names of the items in sight, and the stand-ins of unidentified copies.
Words itemNamesInSight(const World& world, EntityId player);

}  // namespace satchel::core
