#include "rules/placement.hpp"

#include "rules/filters.hpp"
#include "rules/reach.hpp"
#include "rules/stowing.hpp"
#include "rules/take_hooks.hpp"
#include "rules/weight.hpp"

namespace satchel::core {

bool mayLeave(Act& act, SlotRef slot, Filter::When when) {
    if (!mayTakeFrom(act, slot.container)) {
        return false;
    }
    const Stack& stack = act.world[slot];
    if (!stack) {
        return act.refuse(Code::emptySlot, "{} is empty", slot);
    }
    const Filter* filter = stoppingFilter(act, slot, stack, when);
    return filter == nullptr || refuseByFilter(act, *filter, slot.container, stack, when);
}

bool refuseShortStack(Act& act, const Stack& stack, int needed) {
    return act.refuse(Code::missingItems, "needs {} {}, has {} in that stack", needed, stack, stack.count);
}

Stack lift(Act& act, SlotRef slot, int count) {
    World& world = act.world;
    const Stack stack = world[slot];
    if (world.mayWeighIn(world[slot.container]) && weightOfCopy(world, world[slot.container], stack) != 0) {
        noteOverweight(act, slot.container);
    }
    if (!act.isBound && world.exists(act.log.viewer) &&
        barrierTo(world, act.log.viewer, slot.container, Sense::sight) != Code::none) {
        act.log.hasRevealed = true;
    }
    world.setSlot(slot, stack.withCount(stack.count - count));
    if (stack.entity) {
        world.update(stack.entity, [](Entity& entity) { entity.heldIn = {}; });
    }
    if (count == stack.count && world[slot.container].isWorn()) {
        act.trigger(world[slot.container].owner, ItemHook::unequip, stack.item, {{slot}, count});
    }
    act.log.trail.left({slot}, stack.withCount(count), stack.count - count);
    return stack.withCount(count);
}

namespace {

void addToSlot(Act& act, const Arrival& arrival, const Footprint& footprint) {
    act.log.trail.arrived({arrival.slot}, arrival.stack);
    act.world.setSlot(arrival.slot,
                      arrival.stack.withCount(act.world[arrival.slot].count + arrival.stack.count),
                      footprint);
}

}  // namespace

void settleIn(Act& act, const Arrival& arrival) {
    World& world = act.world;
    const SlotRef slot = arrival.slot;
    if (world[slot]) {
        return addToSlot(act, arrival, world[slot.container].footprint(slot.index));
    }
    Footprint footprint;
    if (const Container& container = world[slot.container]; container.isGrid()) {
        footprint =
            arrival.footprint.shaped(world.bulkIn(container, arrival.stack.item), arrival.footprint.rotated);
        if (footprint.id == 0) {
            ContainerState state = container.state;
            footprint.id = state.nextGridId++;
            footprint.age = container.grid().nextAge();
            world.setState(slot.container, state);
            act.outcome.gridStack = act.outcome.gridStack.value_or(footprint.id);
        }
    }
    addToSlot(act, arrival, footprint);
    if (arrival.stack.entity) {
        world.update(arrival.stack.entity, [&](Entity& entity) {
            entity.heldIn = slot.container;
            entity.at = {};
            entity.position = {};
            entity.item = arrival.stack;
        });
    }
    if (world[slot.container].isWorn()) {
        act.trigger(world[slot.container].owner, ItemHook::equip, arrival.stack.item,
                    {{slot}, arrival.stack.count});
    }
}

namespace {

bool arriveUnless(Act& act, const Obstacle& obstacle, const Arrival& arrival) {
    if (obstacle) {
        return refuseFor(act, obstacle, arrival);
    }
    settleIn(act, arrival);
    if (arrival.origin != arrival.slot.container) {
        noteTaking(act, arrival.stack, arrival.origin, Spot{arrival.slot});
    }
    return true;
}

[[gnu::noinline]] bool placeByEveryRule(Act& act, const Arrival& arrival) {
    const std::size_t triggers = act.log.triggers.size();
    return mayPutInto(act, arrival.slot.container) && arriveUnless(act, obstacleTo(act, arrival), arrival) &&
           (!act.world.catalog().hasGearRules() || displaceRivals(act, arrival.slot, triggers));
}

/// Whether the stack moves within one of the actor's plain bags and fits, so no other rule can apply.
bool isPlainlyAdmitted(const Act& act, const Arrival& arrival) {
    const Container& bag = act.world[arrival.slot.container];
    return arrival.origin == arrival.slot.container && bag.isPlainBag() && act.isActor(bag.owner) &&
           !arrival.stack.entity && !act.world.catalog().hasWeights() &&
           arrival.stack.count + bag[arrival.slot.index].count <=
               act.world.catalog()[arrival.stack.item].maxStack;
}

}  // namespace

bool place(Act& act, const Arrival& arrival) {
    if (isPlainlyAdmitted(act, arrival)) {
        addToSlot(act, arrival, {});
        return true;
    }
    return placeByEveryRule(act, arrival);
}

bool place(Act& act, const Arrival& first, const Arrival& second) {
    if (!mayPutInto(act, first.slot.container) || !mayPutInto(act, second.slot.container)) {
        return false;
    }
    const std::size_t triggers = act.log.triggers.size();
    const Obstacle toFirst = obstacleTo(act, first, &second);
    if (const Obstacle toSecond = obstacleTo(act, second, &first);
        toSecond.code <= Code::filtered && toSecond.outranks(toFirst)) {
        return refuseFor(act, toSecond, second);
    }
    // The room left for the second stack is known only after the first is placed.
    return arriveUnless(act, toFirst, first) &&
           arriveUnless(act, roomAdmission(act, second).obstacle, second) &&
           (!act.world.catalog().hasGearRules() ||
            (displaceRivals(act, first.slot, triggers) && displaceRivals(act, second.slot, triggers)));
}

}  // namespace satchel::core
