#pragma once

#include "rules/stowing.hpp"

// Moving stacks from slot to slot.

namespace satchel::core {

/// Where a step sends a stack.
struct Destination {
    SlotRef slot;
    /// Whether `slot` is a grid cell. A cell is used as the stack's corner, and never causes a merge or a
    /// swap. Its index may be Arrival::outside.
    bool isCell = false;
};

[[nodiscard]] bool moveStack(Act& act, SlotRef from, Destination to, std::optional<bool> rotated = {});
/// Without `to`, the new stack goes to the first free room in the same container.
[[nodiscard]] bool splitStack(Act& act, SlotRef from, int count, std::optional<Destination> to);
[[nodiscard]] bool mergeStacks(Act& act, SlotRef from, SlotRef to);

}  // namespace satchel::core
