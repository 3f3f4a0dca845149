#pragma once

#include <map>

#include "model/world.hpp"

namespace satchel::core {

/// The copies of each item in a world, wherever they are: in containers, on the ground and in sockets.
using Census = std::map<ItemId, std::int64_t>;

Census takeCensus(const World& world);

/// Adds the stack's copies and their socketed gems to the census, `times` times over.
void countWithGems(const StackRecord& stack, std::int64_t times, Census& census);

}  // namespace satchel::core
