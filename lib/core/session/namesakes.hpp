#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Rolls back a refused act, and adds to its message the other stacks that its names might have meant.
void addNamesakes(Act& act, Mark start);

}  // namespace satchel::core
