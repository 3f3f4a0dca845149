#pragma once

#include <span>

#include "rules/act.hpp"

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

/// A lifted or new stack on its way to a slot.
struct Arrival {
    /// An index for a cell that is outside the grid.
    static constexpr int outside = -1;

    Stack stack;
    SlotRef slot;
    ContainerId origin = {};
    /// In a grid: its turn, and its id and age if it keeps them.
    Footprint footprint = {};
    /// It joins the stack in that slot.
    bool topsUp = false;
    /// Part of it stayed behind.
    bool isSplitOff = false;
};

/// Checks one arrival, or the two of a swap together, in the order of the reasons, and puts them there.
[[nodiscard]] bool place(Act& act, std::span<const Arrival> arrivals);
[[nodiscard]] inline bool place(Act& act, const Arrival& arrival) {
    return place(act, std::span(&arrival, 1));
}

/// Whether an equipment slot is one that the item is worn in.
bool fitsSlot(const Act& act, const Stack& stack, SlotRef slot);
bool hasRoomForNewStack(const Act& act, const Container& container);
/// Writes an arrival that has passed every check.
void settleIn(Act& act, const Arrival& arrival);
/// Sets off the `take` hooks if this brought the stack to the actor.
void noteTaking(Act& act, const Stack& stack, ContainerId origin, SlotRef destination);

}  // namespace satchel::core
