#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// The rows of `details` and `give-up`.
std::array<VerbGroup, 2> agentVerbs();

}  // namespace satchel::core
