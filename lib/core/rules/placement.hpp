#pragma once

#include <span>

#include "rules/act.hpp"
#include "rules/admission.hpp"

// The one way into and out of a container, whatever its layout and whatever the verb.

namespace satchel::core {

/// A single container, or an order of containers. This is a view: the order must outlive the step.
class Containers {
public:
    Containers() = default;
    explicit Containers(ContainerId only) : only_(only) {}
    explicit Containers(const Order& order) : order_(order) {}

    const ContainerId* begin() const { return only_ ? &only_ : order_.data(); }
    const ContainerId* end() const { return only_ ? &only_ + 1 : order_.data() + order_.size(); }
    bool empty() const { return begin() == end(); }
    ContainerId front() const { return *begin(); }
    /// An order may list equipment, but only for counting: nothing is put into or taken from equipment
    /// through an order.
    bool onlyCounts(const Container& container) const { return container.isEquipment() && !only_; }

private:
    ContainerId only_;
    std::span<const ContainerId> order_;
};

/// Whether a verb may do part of what it was asked.
enum class Extent : std::uint8_t { usual, exact, partial };

inline bool isExact(const World& world, Extent extent, const Containers& containers) {
    return extent == Extent::exact ||
           (extent == Extent::usual && !containers.empty() && world[containers.front()].isAllOrNothing());
}

/// Whether the actor may take from this slot, and its filters let the stack go.
[[nodiscard]] bool mayLeave(Act& act, SlotRef slot, Filter::When when = Filter::When::remove);
[[nodiscard]] bool refuseShortStack(Act& act, const Stack& stack, int needed);
/// Takes copies out of a slot; mayLeave must have passed first. The caller must place or destroy the copies.
Stack lift(Act& act, SlotRef slot, int count);

/// Writes an arrival that has passed every check.
void settleIn(Act& act, const Arrival& arrival);

/// Puts the arriving stack into its slot if the slot admits it, and otherwise refuses.
[[nodiscard]] bool place(Act& act, const Arrival& arrival);
/// Places the two stacks of a swap. A refusal reports the highest-priority obstacle to either stack.
[[nodiscard]] bool place(Act& act, const Arrival& first, const Arrival& second);

}  // namespace satchel::core
