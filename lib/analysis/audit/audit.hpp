#pragma once

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Audits the session from its present state, and leaves it unchanged. The session must have a player.
AuditReport audit(Session& session, const AuditOptions& options);

}  // namespace satchel::core
