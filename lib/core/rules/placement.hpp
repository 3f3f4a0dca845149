#pragma once

#include <span>

#include "rules/act.hpp"
#include "rules/admission.hpp"

// The one way into and out of a container, whatever its layout and whatever the verb.

namespace satchel::core {

/// One container, or an order of them. It views the order, which outlives the step.
class Containers {
public:
    Containers() = default;
    explicit Containers(ContainerId only) : only_(only) {}
    explicit Containers(const Order& order) : order_(order) {}

    const ContainerId* begin() const { return only_ ? &only_ : order_.data(); }
    const ContainerId* end() const { return only_ ? &only_ + 1 : order_.data() + order_.size(); }
    bool empty() const { return begin() == end(); }
    ContainerId front() const { return *begin(); }
    /// An order may list equipment, but nothing is put there or taken from there through it.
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
/// Takes copies out of a slot, once mayLeave has passed. The caller must put them somewhere or destroy them.
Stack lift(Act& act, SlotRef slot, int count);

/// Writes an arrival that has passed every check.
void settleIn(Act& act, const Arrival& arrival);

/// Puts it there if it is admitted.
[[nodiscard]] bool place(Act& act, const Arrival& arrival);
/// The same for the two stacks of a swap. The weightiest obstacle to either is the reason.
[[nodiscard]] bool place(Act& act, const Arrival& first, const Arrival& second);

}  // namespace satchel::core
