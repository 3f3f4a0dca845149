#pragma once

#include "language/step.hpp"
#include "model/exchange.hpp"
#include "model/specs.hpp"
#include "model/world.hpp"

// The exchanges that belong to a particular copy or hook, and so are not in the Economy's list.

namespace satchel::core {

/// Taking all the starting contents out of an entity that is made from this blueprint.
Exchange exchangeOfUnpacking(EntitySpec blueprint);
/// What a hook's step takes and gives, if its `if` lets it run. The exchange is empty for a verb that states
/// none.
Exchange exchangeOfHookStep(const World& world, const Step& step);

}  // namespace satchel::core
