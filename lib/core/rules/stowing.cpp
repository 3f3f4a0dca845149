#include "rules/stowing.hpp"

#include "rules/entity_building.hpp"
#include "rules/filters.hpp"
#include "rules/gear.hpp"
#include "rules/reach.hpp"
#include "rules/take_hooks.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

/// Stows one stack in one container.
class Stower {
public:
    Stower(Act& act, const Stack& stack, ContainerId container, const StowOptions& options, Stowed& stowed)
        : act_(act),
          stack_(stack),
          id_(container),
          options_(options),
          stowed_(stowed),
          bulk_(act.world.bulkIn(act.world[container], stack.item)),
          left_(stack.count) {}

    void run() {
        const Admission admitted = containerAdmission(act_, stack_, id_);
        left_ = admitted.count;
        note(admitted.obstacle);
        if (options_.isWhole && (left_ < stack_.count || left_ > bulk_.maxStack)) {
            return;
        }
        if (options_.merges && bulk_.maxStack > 1 && left_ > 0) {
            topUp();
        }
        startStacks(false);
        if (container().isGrid() && bulk_.width != bulk_.height) {
            startStacks(true);
        }
        if (left_ > 0) {
            noteIfEverySlotFilters();
        }
    }

private:
    const Container& container() const { return act_.world[id_]; }

    void note(const Obstacle& obstacle) {
        if (obstacle.outranks(stowed_.obstacle)) {
            stowed_.obstacle = obstacle;
        }
    }

    /// Puts in as many copies as the slot at `index` admits.
    void offer(int index, bool rotated) {
        if (options_.onlySlot.value_or(index) != index) {
            return;
        }
        if (const Obstacle obstacle = slotObstacle(act_, stack_, {id_, index})) {
            // A slot meant for other gear does not explain why the suitable slots refused, so ignore it.
            return note(obstacle.code == Code::filtered ? obstacle : Obstacle{});
        }
        Arrival arrival{
            .stack = stack_.withCount(left_),
            .slot = {id_, index},
            .footprint = {.id = options_.identity.id, .age = options_.identity.age, .rotated = rotated},
            .topsUp = static_cast<bool>(container()[index]),
            .displaces = options_.displaces && container().isEquipment()};
        const Admission admitted = roomAdmission(act_, arrival);
        if (admitted.count == 0) {
            return note(admitted.obstacle);
        }
        arrival.stack.count = admitted.count;
        if (!act_.world.catalog().hasGearRules()) {
            settleIn(act_, arrival);
        } else if (const Obstacle obstacle = settleInAmongGear(arrival)) {
            return note(obstacle);
        }
        left_ -= admitted.count;
        stowed_.count += admitted.count;
        stowed_.slot = arrival.slot;
        if (options_.arrivals != nullptr) {
            options_.arrivals->push_back({{arrival.slot}, admitted.count});
        }
    }

    /// Changes nothing if it returns an obstacle.
    Obstacle settleInAmongGear(const Arrival& arrival) {
        if (const Obstacle obstacle = gearObstacle(act_, arrival)) {
            return obstacle;
        }
        const Act::Savepoint before = act_.savepoint();
        settleIn(act_, arrival);
        if (displaceRivals(act_, arrival.slot, before.triggers)) {
            return {};
        }
        act_.rollBackTo(before);
        // Clear the refusal, because the caller decides whether leftover copies are a failure.
        act_.outcome.status = Status::done;
        act_.outcome.code = Code::none;
        stowed_.lacksRoomForRival = true;
        return {Code::noSpace, arrival.slot};
    }

    void topUp() {
        const auto fill = [&](int index, const Stack& there) {
            if (there.mergesWith(stack_) && there.count < bulk_.maxStack) {
                offer(index, false);
            }
            return left_ == 0;
        };
        if (options_.firstToTopUp == 0 || container().isGrid()) {
            act_.world.findStack(
                id_, [&] { return StackKey::ofRoomFor(stack_); }, fill);
            return;
        }
        for (int index = options_.firstToTopUp; left_ > 0 && index < container().firstFree(); ++index) {
            fill(index, Stack(container()[index]));
        }
    }

    std::optional<int> nextFreeSlot(int first, bool rotated) const {
        const Container& searched = container();
        if (searched.isGrid()) {
            return searched.grid().findRoom(Footprint{}.shaped(bulk_, rotated), first);
        }
        const auto& slots = searched.slots();
        if (searched.stackCount() == std::ssize(searched.slotsInUse())) {
            first = std::max(first, searched.stackCount());
        }
        const auto found = std::find_if(slots.begin() + std::max(first, searched.firstFree()), slots.end(),
                                        [](const Stack& stack) { return !stack; });
        return found == slots.end() ? std::nullopt : std::optional(static_cast<int>(found - slots.begin()));
    }

    void startStacks(bool rotated) {
        for (int first = 0; left_ > 0 && hasRoomForNewStack(act_, container());) {
            const std::optional<int> free = nextFreeSlot(first, rotated);
            if (!free) {
                return;
            }
            first = *free + 1;
            offer(*free, rotated);
        }
    }

    /// If a full container's filters would reject the stack anyway, reports the filter as the obstacle.
    void noteIfEverySlotFilters() {
        const Filter* filter = nullptr;
        for (int index = 0; index < container().size() && (index == 0 || filter != nullptr); ++index) {
            filter =
                stoppingFilter(act_, {id_, options_.onlySlot.value_or(index)}, stack_, Filter::When::add);
        }
        if (filter != nullptr) {
            note({Code::filtered, {id_}, filter});
        }
    }

    Act& act_;
    Stack stack_;
    ContainerId id_;
    const StowOptions& options_;
    Stowed& stowed_;
    Bulk bulk_;
    int left_;
};

Stowed stowNewEntities(Act& act, const Stack& stack, const Containers& containers,
                       const StowOptions& options) {
    int count = 0;
    Stowed last;
    SlotRef slot;
    for (; count < stack.count; ++count) {
        const Act::Savepoint before = act.savepoint();
        const Stack copy = instantiate(act, stack);
        last = stow(act, copy, containers, options);
        if (last.count == 0) {
            act.rollBackTo(before);
            break;
        }
        slot = last.slot;
        if (act.outcome.newEntity.empty()) {
            act.outcome.newEntity = act.world[copy.entity].id;
        }
    }
    last.count = count;
    last.slot = slot;
    return last;
}

}  // namespace

Stowed stow(Act& act, const Stack& stack, const Containers& containers, const StowOptions& options) {
    if (!stack.entity && act.world[stack.item].entity) {
        return stowNewEntities(act, stack, containers, options);
    }
    Stowed stowed;
    for (const ContainerId container : containers) {
        if (stowed.count < stack.count && container != options.skipped &&
            !containers.onlyCounts(act.world[container])) {
            ContainerId& first = stowed.obstacle.slot.container;
            stowed.isSpread = static_cast<bool>(first);
            first = first ? first : container;
            Stower(act, stack.withCount(stack.count - stowed.count), container, options, stowed).run();
            act.log.cramped = stowed.count < stack.count ? act.world[container].owner : act.log.cramped;
        }
    }
    return stowed;
}

bool isSureToFit(const Act& act, const Stack& stack, const Containers& containers) {
    if (containers.empty() || stack.entity || act.world[stack.item].entity) {
        return false;
    }
    const Container& first = act.world[containers.front()];
    return first.layout == Layout::bag && first.isInert() && first.rules->filters.empty() &&
           first.stackCount() < first.size() && hasRoomForNewStack(act, first) &&
           stack.count <= act.world.bulkIn(first, stack.item).maxStack &&
           (weightOfCopy(act.world, first, stack) == 0 ||
            containerAdmission(act, stack, containers.front()).count == stack.count);
}

bool refuseStowing(Act& act, const Stowed& stowed, const Stack& stack) {
    const ContainerId full = stowed.obstacle.slot.container;
    if (stowed.obstacle.code != Code::noSpace) {
        return refuseFor(act, stowed.obstacle, {stack, stowed.obstacle.slot}, stowed.count);
    }
    if (stowed.lacksRoomForRival) {
        return act.refuse(Code::noSpace,
                          "what cannot be worn together with {} cannot go to the bag; make room first",
                          stack);
    }
    if (!full) {
        return act.refuse(Code::noSpace, "there is no bag to put {} in", stack);
    }
    const std::string_view others = stowed.isSpread ? ", with the containers after it," : "";
    if (stowed.count > 0) {
        return act.refuse(Code::noSpace, "{}{} has room for only {} of {} ×{}", full, others, stowed.count,
                          stack, stack.count);
    }
    const Container& container = act.world[full];
    const Bulk bulk = act.world.bulkIn(container, stack.item);
    const GridSize grid = container.grid().size();
    if (!stowed.isSpread && container.isGrid() &&
        (std::max(bulk.width, bulk.height) > std::max(grid.columns, grid.rows) ||
         std::min(bulk.width, bulk.height) > std::min(grid.columns, grid.rows))) {
        return act.refuse(Code::noSpace, "{}, {} by {}, is too large for {}, a grid of {} by {}", stack,
                          bulk.width, bulk.height, full, grid.columns, grid.rows);
    }
    return act.refuse(Code::noSpace, "{}{} has no room for {}; drop or move something first", full, others,
                      stack);
}

bool refuseSlot(Act& act, const Stowed& stowed, const Stack& stack, SlotRef slot) {
    if (stowed.obstacle.code != Code::noSpace || stowed.lacksRoomForRival) {
        return refuseStowing(act, stowed, stack);
    }
    const Container& container = act.world[slot.container];
    const Bulk bulk = act.world.bulkIn(container, stack.item);
    const auto isInBounds = [&](bool rotated) {
        return container.grid().isInBounds(slot.index, Footprint{}.shaped(bulk, rotated));
    };
    if (slotObstacle(act, stack, slot) || (container.isGrid() && !isInBounds(false) && !isInBounds(true))) {
        // Try to place a copy in that slot, to get the slot's own reason for refusing.
        return place(act, {.stack = stack.withCount(1), .slot = slot});
    }
    if (stowed.count > 0) {
        return act.refuse(Code::noSpace, "{} has room for only {} of {} ×{}", slot, stowed.count, stack,
                          stack.count);
    }
    return act.world[slot] ? act.refuse(Code::noSpace, "{} holds {} ×{}, and has no room for more", slot,
                                        act.world[slot], act.world[slot].count)
                           : act.refuse(Code::noSpace, "there is no room for {} at {}", stack, slot);
}

bool stowAll(Act& act, const Stack& stack, const Containers& containers, const StowOptions& options) {
    const Stowed stowed = stow(act, stack, containers, options);
    return stowed.count == stack.count || refuseStowing(act, stowed, stack);
}

bool carry(Act& act, SlotRef from, int count, const Containers& to, bool isAllOrNothing) {
    const auto isOpen = [&](ContainerId container) { return mayPutInto(act, container); };
    if (!std::all_of(to.begin(), to.end(), isOpen) || !mayLeave(act, from)) {
        return false;
    }
    const Stack source = act.world[from];
    if (!to.empty() && std::all_of(to.begin(), to.end(), [&](ContainerId container) {
            return container == from.container || to.onlyCounts(act.world[container]);
        })) {
        return act.refuse(Code::sameInventory, "{} is in {} already", source, from.container);
    }
    if (count > source.count && isAllOrNothing) {
        return refuseShortStack(act, source, count);
    }
    const bool isHooked = hasTakeHook(act.world, source, from.container);
    if (act.mayStopWhenSure() && !isHooked && act.world[from.container].isInert() &&
        isSureToFit(act, source, to) && to.front() != from.container) {
        return true;
    }

    // Lift the copies before stowing them, so that an entity that carries both containers does not count
    // their weight twice.
    const Act::Savepoint before = act.savepoint();
    const Stack lifted = lift(act, from, std::min(count, source.count));
    std::vector<Portion> arrivals;
    const Stowed stowed =
        stow(act, lifted, to, {.skipped = from.container, .arrivals = isHooked ? &arrivals : nullptr});
    if (stowed.count == 0 || (stowed.count < lifted.count && isAllOrNothing)) {
        return refuseStowing(act, stowed, lifted);
    }
    if (stowed.count < lifted.count) {
        act.rollBackTo(before);
        if (!carry(act, from, stowed.count, to, true)) {
            return false;
        }
    } else if (isHooked) {
        noteTaking(act, lifted, from.container, act.world[stowed.slot.container].owner, arrivals);
    }
    act.outcome.count = stowed.count;
    act.outcome.remainder = count - stowed.count;
    return true;
}

bool stowInPickup(Act& act, const StackRecord& record) {
    const Shared<Storage> storage = act.self().storage;
    return stowAll(act, act.world.toStack(record), Containers(storage.orEmpty().pickup));
}

bool stowTakenOff(Act& act, const Stack& stack, ContainerId origin, const Containers& containers) {
    const Stowed stowed =
        stow(act, stack, containers,
             {.merges = act.world[origin].rules->single, .skipped = origin, .isWhole = true});
    if (stowed.count == 0) {
        return refuseStowing(act, stowed, stack);
    }
    noteTaking(act, stack, origin, Spot{stowed.slot});
    return true;
}

bool displaceRivals(Act& act, SlotRef slot, std::size_t firstTrigger) {
    if (!act.world[slot.container].isWorn() || !act.world[slot]) {
        return true;
    }
    const Shared<Storage> storage = act.world[act.world[slot.container].owner].storage;
    std::vector<Trigger>& triggers = act.log.triggers;
    const auto ofRivals = std::ssize(triggers);
    for (const SlotRef rival : rivalsOf(act.world, act.world[slot], slot)) {
        if (!mayLeave(act, rival) || !stowTakenOff(act, lift(act, rival, act.world[rival].count),
                                                   rival.container, Containers(storage->pickup))) {
            return false;
        }
    }
    std::rotate(triggers.begin() + static_cast<std::ptrdiff_t>(firstTrigger), triggers.begin() + ofRivals,
                triggers.end());
    return true;
}

void requireMakeable(const World& world, ItemId item) {
    if (world[item].retired) {
        fail(Code::unknownItem, "{} is retired, so no more of it can be made", world[item].id);
    }
}

}  // namespace satchel::core
