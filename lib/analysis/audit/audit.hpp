#pragma once

#include "audit/inquiry.hpp"

namespace satchel::core {

/// Starts from the session as it stands, and leaves it so. Requires a player.
AuditReport audit(Session& session, const AuditOptions& options);

}  // namespace satchel::core
