#pragma once

#include "rules/act.hpp"

namespace satchel::core {

// Changing a stack's data where it lies.

/// Whether the actor may, and there is a stack. No filter has a say.
[[nodiscard]] bool mayAlter(Act& act, SlotRef slot);
CopyData dataIn(const World& world, SlotRef slot);
/// Gives the stack other data, made canonical.
void reviseData(World& world, Spot spot, CopyData data);

}  // namespace satchel::core
