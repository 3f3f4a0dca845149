#pragma once

#include "session/name_check.hpp"

namespace satchel::core {

/// Warns of each stat, pointer and tag in `findings.conditions` that the scene could never have. Such a typo
/// makes a test that cannot fail.
void findIdleTests(const World& world, const Value& document, Findings& findings);

}  // namespace satchel::core
