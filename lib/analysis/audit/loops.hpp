#pragma once

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Looks for endless loops: steps that can be repeated for ever, and that gain something and lose nothing.
void auditLoops(AuditContext& context);

}  // namespace satchel::core
