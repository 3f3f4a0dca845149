#pragma once

#include "rules/act.hpp"

namespace satchel::core {

// Decides whether a slot admits a stack and, if not, what the obstacle is. Every way of putting a stack into
// a container uses these checks.

/// A lifted or new stack on its way to a slot.
struct Arrival {
    /// An index for a cell that is outside the grid.
    static constexpr int outside = -1;

    Stack stack;
    SlotRef slot;
    ContainerId origin = {};
    /// In a grid: the stack's rotation, and also its id and age if it keeps them.
    Footprint footprint = {};
    /// Whether the stack merges into the stack already in the slot.
    bool topsUp = false;
    /// Whether the stack was split from a larger stack, the rest of which stayed behind.
    bool isSplitOff = false;
    /// Whether the owner was already wearing the stack in another slot.
    bool wasWorn = false;
    /// Whether the stack may send its rivals (worn items that it blocks, or that block it) to the bag.
    bool displaces = true;
};

struct Obstacle {
    Code code = Code::none;

    /// For a weight limit, only the container is set. It may be an ancestor of the destination.
    SlotRef slot = {};
    const Filter* filter = nullptr;
    /// For a weight limit: whether the limit belongs to the container's owner, not to the container.
    bool isOfWholeLoad = false;
    /// For a weight limit: the weight of one copy, and the weight of anything else that is arriving.
    TotalWeight copyWeight = 0;
    TotalWeight otherWeight = 0;

    explicit operator bool() const { return code != Code::none; }
    bool outranks(const Obstacle& other) const { return *this && (!other || code < other.code); }
};

/// How many copies are admitted, and the obstacle that keeps the rest out.
struct Admission {
    int count = 0;
    Obstacle obstacle = {};
};

/// The highest-priority obstacle to admitting the whole stack. `companion` is the other stack of a swap.
Obstacle obstacleTo(const Act& act, const Arrival& arrival, const Arrival* companion = nullptr);

// The separate checks of `obstacleTo` follow, for callers that try many slots of one container.

/// Checks nesting and weight.
Admission containerAdmission(const Act& act, const Stack& stack, ContainerId container,
                             const Arrival* companion = nullptr);
/// Checks the slot's filters, and that the item can be worn there if the slot is equipment.
Obstacle slotObstacle(const Act& act, const Stack& stack, SlotRef slot);
/// For a worn container, checks the wearer's stats and whether another item blocks the slot.
Obstacle gearObstacle(const Act& act, const Arrival& arrival);
/// Checks the stack size, the number of stacks, and a grid's cells and ids.
Admission roomAdmission(const Act& act, const Arrival& arrival);
bool hasRoomForNewStack(const Act& act, const Container& container);

/// Refuses with the obstacle's reason. `placed` is how many of the arrival's copies are already placed.
[[nodiscard]] bool refuseFor(Act& act, const Obstacle& obstacle, const Arrival& arrival, int placed = 0);
[[nodiscard]] bool refuseCycle(Act& act, const Stack& stack);

}  // namespace satchel::core
