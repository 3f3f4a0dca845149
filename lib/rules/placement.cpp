#include "rules/placement.hpp"

#include "rules/filters.hpp"
#include "rules/reach.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

bool passesWeight(Act& act, std::span<const Arrival> arrivals, const Arrival& arrival) {
    const World& world = act.world;
    if (act.exempt.weight || weightOfCopy(world, world[arrival.slot.container], arrival.stack) == 0) {
        return true;
    }
    for (ContainerId around = arrival.slot.container; around; around = outerContainer(world, around)) {
        TotalWeight gain = 0;
        for (const Arrival& other : arrivals) {
            ContainerId container = other.slot.container;
            while (container && container != around) {
                container = outerContainer(world, container);
            }
            gain += container
                        ? weightOfCopy(world, world[other.slot.container], other.stack) * other.stack.count
                        : 0;
        }
        if (gain > spareWeight(act, around)) {
            return refuseForWeight(act, around, arrival.stack, world.weightOf(around) + gain);
        }
    }
    return true;
}

bool passesFit(Act& act, const Arrival& arrival) {
    if (fitsSlot(act, arrival.stack, arrival.slot)) {
        return true;
    }
    const Shared<Wearable>& wearable = act.world[arrival.stack.item].equip;
    if (!wearable) {
        return act.refuse(Code::notEquippable, "{} cannot be worn", arrival.stack);
    }
    return act.refuse(Code::slotMismatch, "{} is worn as {}, not in {}", arrival.stack,
                      listInProse(wearable->slots, "or"), arrival.slot);
}

bool passesFilters(Act& act, const Arrival& arrival) {
    const SlotRef slot{arrival.slot.container, std::max(arrival.slot.index, 0)};
    const Filter* filter = stoppingFilter(act, slot, arrival.stack, Filter::When::add);
    return filter == nullptr ||
           refuseByFilter(act, *filter, slot.container, arrival.stack, Filter::When::add);
}

bool passesGridRoom(Act& act, const Arrival& arrival, const Bulk& bulk) {
    const Container& container = act.world[arrival.slot.container];
    const Footprint shape = arrival.footprint.shaped(bulk, arrival.footprint.rotated);
    const int index = arrival.slot.index;
    const bool isInBounds = index != Arrival::outside && container.grid().isInBounds(index, shape);
    if (!isInBounds || !container.grid().isFree(index, shape)) {
        act.outcome.detail = isInBounds ? "overlap" : "bounds";
        return act.refuse(Code::blocked, "{}, {} wide and {} high, would {} of {}, a grid of {} by {}",
                          arrival.stack, int{shape.width}, int{shape.height},
                          isInBounds ? "overlap another stack" : "cross the edge", arrival.slot.container,
                          container.grid().size().columns, container.grid().size().rows);
    }
    return shape.id != 0 || container.state.nextGridId <= limits::gridStackId ||
           act.refuse(Code::idLimit, "{} has no stack ids left", arrival.slot.container);
}

bool passesRoom(Act& act, const Arrival& arrival) {
    const Container& container = act.world[arrival.slot.container];
    const Bulk bulk = act.world.bulkIn(container, arrival.stack.item);
    const Stack there = arrival.slot.index == Arrival::outside ? Stack{} : container[arrival.slot.index];
    const bool topsUp = there && arrival.topsUp;
    if (arrival.stack.count + (topsUp ? there.count : 0) > bulk.maxStack) {
        return act.refuse(Code::noSpace, "a stack of {} holds at most {} in {}", arrival.stack, bulk.maxStack,
                          arrival.slot.container);
    }
    if (topsUp) {
        return true;
    }
    // A stack that stays in its container adds none to it.
    const bool stays = arrival.origin == arrival.slot.container && !arrival.isSplitOff;
    if (!stays && !hasRoomForNewStack(act, container)) {
        return act.refuse(Code::noSpace, "{} holds at most {} stacks", arrival.slot.container,
                          *container.rules->capacity);
    }
    return !container.isGrid() || passesGridRoom(act, arrival, bulk);
}

}  // namespace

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
    if (weightOfCopy(world, world[slot.container], stack) != 0) {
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
        act.trigger(world[slot.container].owner, ItemHook::unequip, stack.item, {slot});
    }
    act.log.trail.left({slot}, stack, count == stack.count);
    return stack.withCount(count);
}

bool fitsSlot(const Act& act, const Stack& stack, SlotRef slot) {
    const Container& container = act.world[slot.container];
    if (!container.isEquipment()) {
        return true;
    }
    const ItemDef& item = act.world[stack.item];
    // What was retired while worn stays worn through a load.
    return (item.retired && act.exempt.filters) ||
           (item.equip && item.equip->fits(container.rules->slotNames[static_cast<std::size_t>(slot.index)]));
}

bool hasRoomForNewStack(const Act& act, const Container& container) {
    return !container.rules->capacity || container.stackCount() < *container.rules->capacity ||
           act.exempt.capacity;
}

void settleIn(Act& act, const Arrival& arrival) {
    World& world = act.world;
    const SlotRef slot = arrival.slot;
    act.log.trail.arrived({slot}, arrival.stack);
    if (const Stack there = world[slot]) {
        world.setSlot(slot, there.withCount(there.count + arrival.stack.count));
        return;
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
    world.setSlot(slot, arrival.stack, footprint);
    if (arrival.stack.entity) {
        world.update(arrival.stack.entity, [&](Entity& entity) {
            entity.heldIn = slot.container;
            entity.at = {};
            entity.position = {};
            entity.item = arrival.stack;
        });
    }
    if (world[slot.container].isWorn()) {
        act.trigger(world[slot.container].owner, ItemHook::equip, arrival.stack.item, {slot});
    }
}

void noteTaking(Act& act, const Stack& stack, ContainerId origin, SlotRef destination) {
    const World& world = act.world;
    if (!origin || origin == destination.container || !act.actorIfAny()) {
        return;
    }
    const EntityId actor = act.actor();
    const EntityId giver = world[origin].owner;
    const EntityId receiver = world[destination.container].owner;
    const bool cameToActor = receiver == actor
                                 ? giver != actor
                                 : isWithin(world, receiver, actor) && !isWithin(world, giver, actor);
    if (cameToActor && stack.entity) {
        act.trigger(stack.entity, Hook::take, stack.item, {destination});
    }
    if (cameToActor) {
        act.trigger(giver, Hook::take, stack.item, {destination});
    }
}

bool place(Act& act, std::span<const Arrival> arrivals) {
    // There are one or two, for which the unrolled loop of std::all_of is slower.
    const auto allPass = [&](auto passes) {
        return passes(arrivals.front()) && (arrivals.size() == 1 || passes(arrivals.back()));
    };
    const bool isAdmitted =
        allPass([&](const Arrival& arrival) { return mayPutInto(act, arrival.slot.container); }) &&
        allPass([&](const Arrival& arrival) { return passesFit(act, arrival); }) &&
        allPass([&](const Arrival& arrival) {
            return !wouldHoldItself(act.world, arrival.stack, arrival.slot.container) ||
                   refuseCycle(act, arrival.stack);
        }) &&
        allPass([&](const Arrival& arrival) { return passesWeight(act, arrivals, arrival); }) &&
        allPass([&](const Arrival& arrival) { return passesFilters(act, arrival); });
    return isAdmitted && allPass([&](const Arrival& arrival) {
               if (!passesRoom(act, arrival)) {
                   return false;
               }
               settleIn(act, arrival);
               noteTaking(act, arrival.stack, arrival.origin, arrival.slot);
               return true;
           });
}

}  // namespace satchel::core
