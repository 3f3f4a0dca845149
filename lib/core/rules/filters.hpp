#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// The first of a container's filters that stops this stack at this slot, if any does.
const Filter* findStoppingFilter(const World& world, SlotRef slot, const Stack& stack, Filter::When when);

inline const Filter* stoppingFilter(const Act& act, SlotRef slot, const Stack& stack, Filter::When when) {
    const bool hasNone = act.world[slot.container].rules->filters.empty() || act.exempt.filters;
    return hasNone ? nullptr : findStoppingFilter(act.world, slot, stack, when);
}

[[nodiscard]] bool refuseByFilter(Act& act, const Filter& filter, ContainerId container, const Stack& stack,
                                  Filter::When when);

/// Throws DocumentError if a filter names a slot that this kind of container cannot have.
void checkFilterSlots(const Container& container, SourcePosition position);

}  // namespace satchel::core
