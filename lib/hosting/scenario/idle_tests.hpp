#pragma once

#include "session/name_check.hpp"

namespace satchel::core {

/// Warns of each stat, pointer and tag in `findings.conditions` that the scene could never have. Such a typo
/// makes a test that cannot fail. Also warns of such names in `requires`, `blocks` and `buys`, and of item
/// tags that differ only in letter case.
void findIdleTests(const World& world, const Value& document, Findings& findings);

}  // namespace satchel::core
