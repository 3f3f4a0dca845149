#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// The rows of the verbs that play a room inside a script.
VerbGroup roomVerbs();

}  // namespace satchel::core
