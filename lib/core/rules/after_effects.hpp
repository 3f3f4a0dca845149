#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Applies the consequences of the edits since the mark: ends the buffs tied to an item that left the hand,
/// and clamps health to its maximum.
void settle(Act& act, Mark since);

}  // namespace satchel::core
