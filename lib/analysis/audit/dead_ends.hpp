#pragma once

#include "audit/inquiry.hpp"

namespace satchel::core {

/// Looks for a shortest play after which the goal, which could be reached before it, no longer can.
void auditDeadEnds(Inquiry& inquiry);

}  // namespace satchel::core
