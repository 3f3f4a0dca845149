#pragma once

#include "session/name_check.hpp"

namespace satchel::core {

/// Warns of each stat, pointer and tag in the conditions found that names nothing that the scene could ever
/// have: such a slip makes a test that cannot fail.
void findIdleTests(const World& world, const Value& document, Findings& findings);

}  // namespace satchel::core
