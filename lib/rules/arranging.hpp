#pragma once

#include <optional>

#include "rules/placement.hpp"

namespace satchel::core {

// Putting a container in order, without changing what it holds.

[[nodiscard]] bool rotateStack(Act& act, SlotRef slot);
[[nodiscard]] bool sortContainers(Act& act, const Containers& containers);
/// Without an index, nothing is selected.
[[nodiscard]] bool selectSlot(Act& act, ContainerId container, std::optional<int> index);
/// `filters` is a list of them, as in a scene, or one.
void replaceFilters(Act& act, const Containers& containers, const Value& filters);

[[nodiscard]] bool wieldSlot(Act& act, SlotRef slot);
[[nodiscard]] bool setSheathed(Act& act, bool isSheathed);

}  // namespace satchel::core
