#pragma once

#include "rules/act.hpp"

namespace satchel::core {

// Changing a stack's data where it lies.

/// Whether the actor may alter the slot, and the slot holds a stack. Filters do not apply.
[[nodiscard]] bool mayAlter(Act& act, SlotRef slot);
CopyData dataIn(const World& world, SlotRef slot);
/// Replaces the stack's data with the canonical form of `data`.
void reviseData(World& world, Spot spot, CopyData data);
/// Replaces the data of some copies of a stack. If they then differ from the rest, `setApart` splits them
/// off.
void reviseData(Act& act, Portion copies, CopyData data);
/// Splits some, but not all, copies off a stack and turns them into `changed`. They go to free room in the
/// same container (unless it is worn), then to the owner's `pickup` order, and finally to the ground.
void setApart(Act& act, Portion copies, const Stack& changed);

}  // namespace satchel::core
