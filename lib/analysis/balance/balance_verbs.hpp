#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// `drops`, `cost` and `best`.
VerbGroup balanceVerbs();

}  // namespace satchel::core
