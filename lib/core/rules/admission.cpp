#include "rules/admission.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "rules/filters.hpp"
#include "rules/gear.hpp"
#include "rules/stats.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

bool fitsSlot(const Act& act, const Stack& stack, SlotRef slot) {
    const Container& container = act.world[slot.container];
    if (!container.isEquipment()) {
        return true;
    }
    const ItemDef& item = act.world[stack.item];
    // An item that was retired while worn stays worn when a save is loaded.
    return (item.retired && act.exempt.filters) ||
           (item.equip && item.equip->fits(container.rules->slotNames[static_cast<std::size_t>(slot.index)]));
}

TotalWeight weightArrivingIn(const World& world, Load outer, const Arrival& arrival) {
    bool isInside = false;
    forEachLoadAround(world, arrival.slot.container,
                      [&](Load load) { isInside = isInside || load == outer; });
    return isInside ? weightOfCopy(world, world[arrival.slot.container], arrival.stack) * arrival.stack.count
                    : 0;
}

[[gnu::noinline]] Admission weightAdmission(const Act& act, TotalWeight each, int count,
                                            ContainerId container, const Arrival* companion) {
    Admission admission{count};
    forEachLoadAround(act.world, container, [&](Load load) {
        const TotalWeight other = companion != nullptr ? weightArrivingIn(act.world, load, *companion) : 0;
        if (const TotalWeight spare = spareWeight(act, load) - other; spare < each * admission.count) {
            admission = {static_cast<int>(std::max<TotalWeight>(spare, 0) / each),
                         {Code::weightLimit, {load.container}, nullptr, load.isWhole, each, other}};
        }
    });
    return admission;
}

bool refuseRequirement(Act& act, const Stack& stack, SlotRef slot) {
    if (!act.explains || (act.log.viewer && isUnidentified(act.world, stack))) {
        return act.refuse(Code::requirementUnmet, "the wearer's stats are too low for {}", stack);
    }
    const EntityId wearer = act.world[slot.container].owner;
    const IdleSlots idle = idleSlotsOf(act.world, wearer, rivalsOf(act.world, stack, slot));
    Words lacks;
    for (const auto& [stat, least] : act.world[stack.item].equip->requirements) {
        if (const double value = statWithout(act.world, wearer, stat, idle); value < least) {
            lacks.push_back(formatted("{} {}, has {}", stat, formatNumber(least), formatNumber(value)));
        }
    }
    return act.refuse(Code::requirementUnmet, "{} needs {}, not counting itself and what it would replace",
                      stack, joinWith(lacks, "; needs "));
}

bool refuseWeight(Act& act, const Obstacle& obstacle, const Stack& stack, int placed) {
    const World& world = act.world;
    const Load load{obstacle.slot.container, obstacle.isOfWholeLoad};
    const double weight = inWeightUnits(weightOf(world, load) + obstacle.otherWeight +
                                        obstacle.copyWeight * (stack.count - placed));
    const double limit = inWeightUnits(limitOf(world, load));
    return load.isWhole
               ? act.refuse(
                     Code::weightLimit,
                     "{} ×{} is too heavy for {}, whose whole load would weigh {} and has a limit of {}",
                     stack, stack.count, world[load.container].owner, weight, limit)
               : act.refuse(Code::weightLimit,
                            "{} ×{} is too heavy for {}, which would weigh {} and has a limit of {}", stack,
                            stack.count, load.container, weight, limit);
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
    const TotalWeight each = act.exempt.weight ? 0 : weightOfCopy(world, world[container], stack);
    return each == 0 ? Admission{stack.count} : weightAdmission(act, each, stack.count, container, companion);
}

[[gnu::noinline]] Obstacle gearObstacle(const Act& act, const Arrival& arrival) {
    const World& world = act.world;
    if (!world.catalog().hasGearRules() || arrival.topsUp || !world[arrival.slot.container].isWorn()) {
        return {};
    }
    std::vector<SlotRef> rivals = rivalsOf(world, arrival.stack, arrival.slot);
    if (!rivals.empty() && !arrival.displaces) {
        return {Code::slotOccupied, rivals.front()};
    }
    const EntityId wearer = world[arrival.slot.container].owner;
    const bool isMet = arrival.wasWorn || act.exempt.requirements || !hasRequirements(world, arrival.stack) ||
                       meetsRequirements(world, wearer, arrival.stack, idleSlotsOf(world, wearer, rivals));
    return isMet ? Obstacle{} : Obstacle{Code::requirementUnmet, arrival.slot};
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
    // A stack that moves within its container does not raise the container's stack count.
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
    if (act.world.catalog().hasGearRules() && !ofSlot) {
        if (const Obstacle ofGear = gearObstacle(act, arrival)) {
            return ofGear;
        }
    }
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
        case Code::requirementUnmet:
            return refuseRequirement(act, stack, obstacle.slot);
        case Code::slotOccupied:
            return act.refuse(obstacle.code, "{} cannot be worn together with {}", stack,
                              world[obstacle.slot]);
        case Code::weightLimit:
            return refuseWeight(act, obstacle, stack, placed);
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
