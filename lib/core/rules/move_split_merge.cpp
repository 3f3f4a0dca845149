#include "rules/move_split_merge.hpp"

#include "rules/filters.hpp"
#include "rules/reach.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

bool refuseSameStack(Act& act, SlotRef slot) {
    return act.refuse(Code::sameStack, "{} is in {} already", act.world[slot], slot);
}

/// Lifts a whole stack to move it to `to`. The stack keeps its id within one grid, and keeps its rotation
/// between grids.
[[gnu::always_inline]] inline Arrival liftFor(Act& act, SlotRef from, SlotRef to,
                                              std::optional<bool> rotated) {
    Footprint footprint = act.world[from.container].footprint(from.index);
    if (from.container != to.container) {
        footprint = {.rotated = footprint.rotated};
    }
    footprint.rotated = rotated.value_or(footprint.rotated);
    const bool wasWorn = act.world[from.container].isWorn() &&
                         act.world[from.container].owner == act.world[to.container].owner;
    return {.stack = lift(act, from, act.world[from].count),
            .slot = to,
            .origin = from.container,
            .footprint = footprint,
            .wasWorn = wasWorn};
}

bool isPartedByWearing(const World& world, SlotRef from, SlotRef to) {
    return world[from].count > 1 && world[to.container].rules->single;
}

/// Wears one copy from a stack. The rest of the stack keeps its slot, so the item taken off must find other
/// room.
bool wearOneOf(Act& act, SlotRef from, SlotRef worn) {
    const Stack takenOff = act.world[worn] ? lift(act, worn, 1) : Stack{};
    const Shared<Storage> storage = act.world[act.world[worn.container].owner].storage;
    return place(act,
                 {.stack = lift(act, from, 1), .slot = worn, .origin = from.container, .isSplitOff = true}) &&
           (!takenOff || stowTakenOff(act, takenOff, worn.container, Containers(storage->pickup)));
}

/// The worn item has no position in the grid, so it takes the grid's first free room.
bool swapWornWithGrid(Act& act, SlotRef worn, SlotRef inGrid) {
    const Stack takenOff = lift(act, worn, act.world[worn].count);
    if (!mayPutInto(act, inGrid.container) || !place(act, liftFor(act, inGrid, worn, {}))) {
        return false;
    }
    return stowTakenOff(act, takenOff, worn.container, Containers(inGrid.container));
}

bool swapStacks(Act& act, SlotRef from, SlotRef to, std::optional<bool> rotated) {
    const World& world = act.world;
    if (!mayLeave(act, to)) {
        return false;
    }
    // Check for a cycle first: lifting one stack would break the chain of holders that shows the other is
    // inside it.
    for (const auto& [outer, inner] : {std::pair(from, to), std::pair(to, from)}) {
        if (world[outer].entity && isInPlace(world, world[inner.container].owner, world[outer].entity)) {
            return refuseCycle(act, world[outer]);
        }
    }
    if (isPartedByWearing(world, from, to)) {
        return wearOneOf(act, from, to);
    }
    if (isPartedByWearing(world, to, from)) {
        return wearOneOf(act, to, from);
    }
    if (world[from.container].isGrid() && world[to.container].isWorn()) {
        return swapWornWithGrid(act, to, from);
    }
    if (world[to.container].isGrid() && world[from.container].isWorn()) {
        return swapWornWithGrid(act, from, to);
    }
    // Lift the stacks in a fixed order, so that a swap gives the same result from either side.
    const auto rank = [&](SlotRef slot) {
        const Container& container = world[slot.container];
        return std::tuple(std::string_view(world[container.owner].id), std::string_view(container.name),
                          slot.index);
    };
    const bool isReversed = rank(to) < rank(from);
    const Arrival first = isReversed ? liftFor(act, to, from, {}) : liftFor(act, from, to, rotated);
    const Arrival second = isReversed ? liftFor(act, from, to, rotated) : liftFor(act, to, from, {});
    const bool wasExempt = std::exchange(act.exempt.capacity, true);
    const bool isDone = place(act, first, second);
    act.exempt.capacity = wasExempt;
    return isDone;
}

}  // namespace

bool moveStack(Act& act, SlotRef from, Destination to, std::optional<bool> rotated) {
    if (!mayPutInto(act, to.slot.container)) {
        return false;
    }
    if (from == to.slot && !to.isCell && act.world[from]) {
        return refuseSameStack(act, from);
    }
    if (!mayLeave(act, from)) {
        return false;
    }
    if (to.isCell || !act.world[to.slot]) {
        return isPartedByWearing(act.world, from, to.slot) ? wearOneOf(act, from, to.slot)
                                                           : place(act, liftFor(act, from, to.slot, rotated));
    }
    if (act.world[from].mergesWith(act.world[to.slot]) && !act.world[to.slot.container].isWorn()) {
        return mergeStacks(act, from, to.slot);
    }
    return swapStacks(act, from, to.slot, rotated);
}

bool splitStack(Act& act, SlotRef from, int count, std::optional<Destination> to) {
    if (!mayPutInto(act, to ? to->slot.container : from.container) || !mayLeave(act, from)) {
        return false;
    }
    const Stack source = act.world[from];
    if (count >= source.count) {
        return act.refuse(Code::invalidSplit, "a split must leave at least one, and the stack has {} ×{}",
                          source, source.count);
    }
    if (to && !to->isCell && act.world[to->slot]) {
        return act.refuse(Code::slotOccupied, "{} holds {}; split to an empty slot", to->slot,
                          act.world[to->slot]);
    }
    const Stack part = lift(act, from, count);
    if (!to) {
        return stowAll(act, part, Containers(from.container), {.merges = false});
    }
    return place(act, {.stack = part, .slot = to->slot, .origin = from.container, .isSplitOff = true});
}

bool mergeStacks(Act& act, SlotRef from, SlotRef to) {
    const World& world = act.world;
    const Stack source = world[from];
    const Stack target = world[to];
    if (from == to && source) {
        return refuseSameStack(act, from);
    }
    if (!mayPutInto(act, to.container) || !mayLeave(act, from)) {
        return false;
    }
    if (!target) {
        return act.refuse(Code::emptySlot, "{} is empty; use move for that", to);
    }
    if (!source.mergesWith(target)) {
        return act.refuse(Code::differentItems,
                          "{} does not merge with {}: both item and data must be the same", source, target);
    }
    const int count =
        std::min(source.count, world.bulkIn(world[to.container], target.item).maxStack - target.count);
    if (count <= 0) {
        return act.refuse(Code::stackFull, "{} is full at {} ×{}", to, target, target.count);
    }
    act.outcome.count = count;
    return place(act,
                 {.stack = lift(act, from, count), .slot = to, .origin = from.container, .topsUp = true});
}

}  // namespace satchel::core
