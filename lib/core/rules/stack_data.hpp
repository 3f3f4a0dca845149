#pragma once

#include "rules/act.hpp"

namespace satchel::core {

// Changing a stack's data where it lies.

/// Whether the actor may, and there is a stack. No filter has a say.
[[nodiscard]] bool mayAlter(Act& act, SlotRef slot);
CopyData dataIn(const World& world, SlotRef slot);
/// Gives the stack other data, made canonical.
void reviseData(World& world, Spot spot, CopyData data);
/// The same for some copies of a stack. If they then differ from the rest, they leave it as by `setApart`.
void reviseData(Act& act, Portion copies, CopyData data);
/// Takes fewer than all copies from a stack, and makes them `changed`. They go to free room in the same
/// container unless that is worn, then to the `pickup` order of its owner, and else to the ground.
void setApart(Act& act, Portion copies, const Stack& changed);

}  // namespace satchel::core
