#pragma once

#include "rules/act.hpp"

namespace satchel::core {

// Whether a slot admits a stack and, if not, what stands in the way. Every way into a container asks here.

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
    /// Its owner wore it already, in another slot.
    bool wasWorn = false;
    /// It may send to the bag what it blocks, or is blocked by.
    bool displaces = true;
};

struct Obstacle {
    Code code = Code::none;

    /// For a lack of weight, only its container, which may be one that holds the destination.
    SlotRef slot = {};
    const Filter* filter = nullptr;
    /// For a lack of weight: whether the limit is that of the container's owner.
    bool isOfWholeLoad = false;
    /// For a lack of weight: that of one copy, and what else is to arrive there.
    TotalWeight copyWeight = 0;
    TotalWeight otherWeight = 0;

    explicit operator bool() const { return code != Code::none; }
    bool outranks(const Obstacle& other) const { return *this && (!other || code < other.code); }
};

/// How many copies get in, and what keeps the rest out.
struct Admission {
    int count = 0;
    Obstacle obstacle = {};
};

/// The weightiest obstacle to the whole arrival. `companion` is the other stack of a swap.
Obstacle obstacleTo(const Act& act, const Arrival& arrival, const Arrival* companion = nullptr);

// Its parts, for a caller that tries many slots of one container.

/// By nesting and weight.
Admission containerAdmission(const Act& act, const Stack& stack, ContainerId container,
                             const Arrival* companion = nullptr);
/// By where it is worn, and by filters.
Obstacle slotObstacle(const Act& act, const Stack& stack, SlotRef slot);
/// For a worn container: by the wearer's stats, and by what blocks the slot.
Obstacle gearObstacle(const Act& act, const Arrival& arrival);
/// By the size of a stack, the number of stacks, and a grid's cells and ids.
Admission roomAdmission(const Act& act, const Arrival& arrival);
bool hasRoomForNewStack(const Act& act, const Container& container);

/// `placed` of the arrival's copies are in already.
[[nodiscard]] bool refuseFor(Act& act, const Obstacle& obstacle, const Arrival& arrival, int placed = 0);
[[nodiscard]] bool refuseCycle(Act& act, const Stack& stack);

}  // namespace satchel::core
