#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// Returns the verb table's row for `solve`.
VerbGroup solverVerbs();
/// Returns whether the solver finds a plan for the goal. Throws the error `limit` if the solver can neither
/// find a plan nor prove that there is none. This function serves as the Language::SolvableTest.
bool isSolvableBySearch(Call& call, const Condition& goal);

}  // namespace satchel::core
