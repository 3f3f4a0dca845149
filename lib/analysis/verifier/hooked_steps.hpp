#pragma once

#include "verifier/laws.hpp"

namespace satchel::core {

/// Whether the scene has a hook that the step may have run. A hook may do anything to copies and coins.
bool mayHaveRunAHook(const AnsweredStep& answered);

}  // namespace satchel::core
