#pragma once

#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

/// Adds to the goal the facts that every plan brings about on the way, such as a door's being unlocked. The
/// plans stay the same, but a tally, which ignores places, then sees what stands between them.
void addLandmarks(Relaxation& relaxation, Budget& budget);

}  // namespace satchel::core
