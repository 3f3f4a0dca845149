#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// Returns the verb table's row for `solve`.
VerbGroup solverVerbs();
/// Returns true if the solver finds a plan for the goal, and false if the solver proves that no plan exists.
/// If the solver can do neither, throws a StepError with `Code::limit`. This function is the
/// Language::SolvableTest, which evaluates `expect solvable`.
bool isSolvableBySearch(Call& call, const Condition& goal);

}  // namespace satchel::core
