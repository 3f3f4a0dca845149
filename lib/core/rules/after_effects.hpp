#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Brings what follows from the edits since the mark up to date: what left the hand, and health's maximum.
void settle(Act& act, Mark since);

}  // namespace satchel::core
