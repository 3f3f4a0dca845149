#pragma once

#include "audit/audit_context.hpp"
#include "audit/loops/loop_plan.hpp"

namespace satchel::core {

inline constexpr std::size_t mostLoopSteps = 2'000;

/// Returns the finding for a loop, with a script that has made a profit twice in a row when played. Returns
/// nullopt if no such script was found.
std::optional<Finding> demonstrate(AuditContext& context, const LoopPlan& plan, const Areas& areas);

}  // namespace satchel::core
