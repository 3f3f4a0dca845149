#pragma once

#include "audit/audit_context.hpp"
#include "audit/trades.hpp"

namespace satchel::core {

/// Returns the finding for a loop, with a script that has made a profit twice in a row when played. The
/// finding has no message if no such script was found.
Finding demonstrate(AuditContext& context, const Market& market, const Loop& loop);

}  // namespace satchel::core
