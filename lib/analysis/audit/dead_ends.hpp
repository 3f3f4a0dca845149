#pragma once

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Looks for a dead end: steps that make a reachable goal unreachable.
void auditDeadEnds(AuditContext& context);

}  // namespace satchel::core
