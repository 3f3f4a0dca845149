#pragma once

#include "audit/inquiry.hpp"

namespace satchel::core {

/// Finds the items, recipes, places and the goal that are out of the player's reach. One relaxation rules out
/// most, quick plays show most of the rest, and the solver gets what is left.
void auditReach(Inquiry& inquiry);

}  // namespace satchel::core
