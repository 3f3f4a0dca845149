#include "rules/admission.hpp"

#include <algorithm>

#include "rules/filters.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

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

TotalWeight weightArrivingIn(const World& world, ContainerId outer, const Arrival& arrival) {
    ContainerId container = arrival.slot.container;
    while (container && container != outer) {
        container = outerContainer(world, container);
    }
    return container ? weightOfCopy(world, world[arrival.slot.container], arrival.stack) * arrival.stack.count
                     : 0;
}

bool isInBounds(const Container& grid, int index, const Footprint& shape) {
    return index != Arrival::outside && grid.grid().isInBounds(index, shape);
}

Code gridObstacle(const Container& grid, const Arrival& arrival, const Bulk& bulk) {
    const Footprint shape = arrival.footprint.shaped(bulk, arrival.footprint.rotated);
    if (!isInBounds(grid, arrival.slot.index, shape) || !grid.grid().isFree(arrival.slot.index, shape)) {
        return Code::blocked;
    }
    return shape.id == 0 && grid.state.nextGridId > limits::gridStackId ? Code::idLimit : Code::none;
}

bool refuseBlocked(Act& act, const Arrival& arrival) {
    const Container& grid = act.world[arrival.slot.container];
    const Footprint shape =
        arrival.footprint.shaped(act.world.bulkIn(grid, arrival.stack.item), arrival.footprint.rotated);
    const bool overlaps = isInBounds(grid, arrival.slot.index, shape);
    act.outcome.detail = overlaps ? "overlap" : "bounds";
    return act.refuse(Code::blocked, "{}, {} wide and {} high, would {} of {}, a grid of {} by {}",
                      arrival.stack, int{shape.width}, int{shape.height},
                      overlaps ? "overlap another stack" : "cross the edge", arrival.slot.container,
                      grid.grid().size().columns, grid.grid().size().rows);
}

}  // namespace

Admission containerAdmission(const Act& act, const Stack& stack, ContainerId container,
                             const Arrival* companion) {
    const World& world = act.world;
    if (stack.entity && wouldHoldItself(world, stack, container)) {
        return {0, {Code::cycle, {container}}};
    }
    Admission admission{stack.count};
    const TotalWeight each = act.exempt.weight ? 0 : weightOfCopy(world, world[container], stack);
    for (ContainerId around = container; around && each != 0; around = outerContainer(world, around)) {
        const TotalWeight other = companion != nullptr ? weightArrivingIn(world, around, *companion) : 0;
        if (const TotalWeight spare = spareWeight(act, around) - other; spare < each * admission.count) {
            admission = {static_cast<int>(std::max<TotalWeight>(spare, 0) / each),
                         {Code::weightLimit, {around}, nullptr, each, other}};
        }
    }
    return admission;
}

Obstacle slotObstacle(const Act& act, const Stack& stack, SlotRef slot) {
    if (!fitsSlot(act, stack, slot)) {
        return {act.world[stack.item].equip ? Code::slotMismatch : Code::notEquippable, slot};
    }
    const Filter* filter =
        stoppingFilter(act, {slot.container, std::max(slot.index, 0)}, stack, Filter::When::add);
    return filter != nullptr ? Obstacle{Code::filtered, slot, filter} : Obstacle{};
}

bool hasRoomForNewStack(const Act& act, const Container& container) {
    return !container.rules->capacity || container.stackCount() < *container.rules->capacity ||
           act.exempt.capacity;
}

Admission roomAdmission(const Act& act, const Arrival& arrival) {
    const Container& container = act.world[arrival.slot.container];
    const Bulk bulk = act.world.bulkIn(container, arrival.stack.item);
    const int there = arrival.topsUp ? container[arrival.slot.index].count : 0;
    Admission admission{std::min(arrival.stack.count, bulk.maxStack - there)};
    if (admission.count < arrival.stack.count) {
        admission.obstacle = {Code::noSpace, arrival.slot};
    }
    // A stack that stays in its container adds none to it.
    const bool stays = arrival.origin == arrival.slot.container && !arrival.isSplitOff;
    if (there == 0 && !stays && !hasRoomForNewStack(act, container)) {
        return {0, {Code::noSpace, arrival.slot}};
    }
    if (const Code code =
            there == 0 && container.isGrid() ? gridObstacle(container, arrival, bulk) : Code::none;
        code != Code::none) {
        return {0, admission.obstacle && code == Code::blocked ? admission.obstacle
                                                               : Obstacle{code, arrival.slot}};
    }
    return admission;
}

[[gnu::flatten]] Obstacle obstacleTo(const Act& act, const Arrival& arrival, const Arrival* companion) {
    const Obstacle ofSlot = slotObstacle(act, arrival.stack, arrival.slot);
    const Obstacle ofContainer =
        containerAdmission(act, arrival.stack, arrival.slot.container, companion).obstacle;
    if (ofSlot || ofContainer) {
        return ofContainer.outranks(ofSlot) ? ofContainer : ofSlot;
    }
    return roomAdmission(act, arrival).obstacle;
}

bool refuseCycle(Act& act, const Stack& stack) {
    return act.refuse(Code::cycle, "{} cannot go inside itself", stack);
}

bool refuseFor(Act& act, const Obstacle& obstacle, const Arrival& arrival, int placed) {
    const World& world = act.world;
    const Stack& stack = arrival.stack;
    const ContainerId container = obstacle.slot.container;
    switch (obstacle.code) {
        case Code::notEquippable:
            return act.refuse(obstacle.code, "{} cannot be worn", stack);
        case Code::slotMismatch:
            return act.refuse(obstacle.code, "{} is worn as {}, not in {}", stack,
                              listInProse(world[stack.item].equip->slots, "or"), obstacle.slot);
        case Code::cycle:
            return refuseCycle(act, stack);
        case Code::weightLimit:
            return act.refuse(obstacle.code,
                              "{} ×{} is too heavy for {}, which would weigh {} and has a limit of {}", stack,
                              stack.count, container,
                              inWeightUnits(world.weightOf(container) + obstacle.otherWeight +
                                            obstacle.copyWeight * (stack.count - placed)),
                              inWeightUnits(world[container].rules->maxWeight));
        case Code::filtered:
            return refuseByFilter(act, *obstacle.filter, container, stack, Filter::When::add);
        case Code::blocked:
            return refuseBlocked(act, arrival);
        case Code::idLimit:
            return act.refuse(obstacle.code, "{} has no stack ids left", container);
        default:
            const int most = world.bulkIn(world[container], stack.item).maxStack;
            return stack.count > most || arrival.topsUp
                       ? act.refuse(obstacle.code, "a stack of {} holds at most {} in {}", stack, most,
                                    container)
                       : act.refuse(obstacle.code, "{} holds at most {} stacks", container,
                                    *world[container].rules->capacity);
    }
}

}  // namespace satchel::core
