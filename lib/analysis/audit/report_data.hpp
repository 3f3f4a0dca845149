#pragma once

#include "audit/findings.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// Returns the data on items and recipes for the page of `satchel report`. The data refers to an item by its
/// position in the list of items.
Value describeContent(const World& world, const Words& given);

}  // namespace satchel::core
