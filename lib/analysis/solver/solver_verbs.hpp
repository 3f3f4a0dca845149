#pragma once

#include "language/verb.hpp"

namespace satchel::core {

/// Returns the verb table's row for `solve`.
VerbGroup solverVerbs();
/// A Language::SolvableTest. Throws the error `limit` if the solver cannot tell.
bool isSolvableBySearch(Call& call, const Condition& goal);

}  // namespace satchel::core
