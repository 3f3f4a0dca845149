#pragma once

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Finds the items, recipes, places and the goal that are out of the player's reach. One relaxation rules out
/// most of the unreachable subjects, quick plans confirm most of the others, and the solver decides the
/// remainder.
void auditReach(AuditContext& context);

}  // namespace satchel::core
