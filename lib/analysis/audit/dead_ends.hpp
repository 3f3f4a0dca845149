#pragma once

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Looks for a dead end: a shortest sequence of steps that makes a reachable goal unreachable.
void auditDeadEnds(AuditContext& context);

}  // namespace satchel::core
