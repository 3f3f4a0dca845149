#pragma once

#include "rules/stowing.hpp"

// Moving stacks from slot to slot.

namespace satchel::core {

/// Where a step sends a stack.
struct Destination {
    SlotRef slot;
    /// A grid's cell, which is taken as a corner and never merges or swaps. It may be Arrival::outside.
    bool isCell = false;
};

[[nodiscard]] bool moveStack(Act& act, SlotRef from, Destination to, std::optional<bool> rotated = {});
/// By default to the first free room of the same container.
[[nodiscard]] bool splitStack(Act& act, SlotRef from, int count, std::optional<Destination> to);
[[nodiscard]] bool mergeStacks(Act& act, SlotRef from, SlotRef to);

}  // namespace satchel::core
