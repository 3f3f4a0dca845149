#include "rules/stowing.hpp"

#include "rules/entity_building.hpp"
#include "rules/filters.hpp"
#include "rules/reach.hpp"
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
        if (wouldHoldItself(act_.world, stack_, id_)) {
            note(Code::cycle, id_);
            return;
        }
        limitByWeight();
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

    void note(Code obstacle, ContainerId where, const Filter* filter = nullptr) {
        if (obstacle < stowed_.obstacle) {
            stowed_.obstacle = obstacle;
            stowed_.obstacleIn = where;
            stowed_.filter = filter;
        }
    }

    void limitByWeight() {
        const TotalWeight each = act_.exempt.weight ? 0 : weightOfCopy(act_.world, container(), stack_);
        if (each == 0) {
            return;
        }
        const ContainerId tightest = tightestContainer(act_, id_);
        if (const TotalWeight spare = spareWeight(act_, tightest); spare < each * left_) {
            left_ = static_cast<int>(spare / each);
            stowed_.copyWeight = Code::weightLimit < stowed_.obstacle ? each : stowed_.copyWeight;
            note(Code::weightLimit, tightest);
        }
    }

    bool admits(int index) {
        if (options_.onlySlot.value_or(index) != index || !fitsSlot(act_, stack_, {id_, index})) {
            return false;
        }
        const Filter* filter = stoppingFilter(act_, {id_, index}, stack_, Filter::When::add);
        if (filter != nullptr) {
            note(Code::filtered, id_, filter);
        }
        return filter == nullptr;
    }

    void put(int index, int room, bool rotated) {
        const int count = std::min(left_, room);
        const Footprint footprint{
            .id = options_.identity.id, .age = options_.identity.age, .rotated = rotated};
        settleIn(act_, {.stack = stack_.withCount(count), .slot = {id_, index}, .footprint = footprint});
        left_ -= count;
        stowed_.count += count;
        stowed_.slot = {id_, index};
    }

    void topUp() {
        const auto fill = [&](int index, const Stack& there) {
            if (there.mergesWith(stack_) && there.count < bulk_.maxStack && admits(index)) {
                put(index, bulk_.maxStack - there.count, false);
            }
            return left_ == 0;
        };
        if (options_.firstToTopUp == 0 || container().isGrid()) {
            act_.world.findStack(id_, fill);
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
            if (!admits(*free)) {
                continue;
            }
            if (options_.identity.id == 0 && container().state.nextGridId > limits::gridStackId) {
                note(Code::idLimit, id_);
                return;
            }
            put(*free, bulk_.maxStack, rotated);
        }
    }

    /// A full container that would not have the stack anyway says so.
    void noteIfEverySlotFilters() {
        const Filter* filter = nullptr;
        for (int index = 0; index < container().size() && (index == 0 || filter != nullptr); ++index) {
            filter =
                stoppingFilter(act_, {id_, options_.onlySlot.value_or(index)}, stack_, Filter::When::add);
        }
        if (filter != nullptr) {
            note(Code::filtered, id_, filter);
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
            stowed.isSpread = static_cast<bool>(stowed.obstacleIn);
            stowed.obstacleIn = stowed.obstacleIn ? stowed.obstacleIn : container;
            Stower(act, stack.withCount(stack.count - stowed.count), container, options, stowed).run();
        }
    }
    return stowed;
}

bool refuseStowing(Act& act, const Stowed& stowed, const Stack& stack) {
    switch (stowed.obstacle) {
        case Code::cycle:
            return refuseCycle(act, stack);
        case Code::weightLimit:
            return refuseForWeight(
                act, stowed.obstacleIn, stack,
                act.world.weightOf(stowed.obstacleIn) + stowed.copyWeight * (stack.count - stowed.count));
        case Code::filtered:
            return refuseByFilter(act, *stowed.filter, stowed.obstacleIn, stack, Filter::When::add);
        case Code::idLimit:
            return act.refuse(Code::idLimit, "{} has no stack ids left", stowed.obstacleIn);
        default:
            break;
    }
    if (!stowed.obstacleIn) {
        return act.refuse(Code::noSpace, "there is no bag to put {} in", stack);
    }
    const std::string_view others = stowed.isSpread ? ", with the containers after it," : "";
    if (stowed.count > 0) {
        return act.refuse(Code::noSpace, "{}{} has room for only {} of {} ×{}", stowed.obstacleIn, others,
                          stowed.count, stack, stack.count);
    }
    const Container& container = act.world[stowed.obstacleIn];
    const Bulk bulk = act.world.bulkIn(container, stack.item);
    const GridSize grid = container.grid().size();
    if (!stowed.isSpread && container.isGrid() &&
        (std::max(bulk.width, bulk.height) > std::max(grid.columns, grid.rows) ||
         std::min(bulk.width, bulk.height) > std::min(grid.columns, grid.rows))) {
        return act.refuse(Code::noSpace, "{}, {} by {}, is too large for {}, a grid of {} by {}", stack,
                          bulk.width, bulk.height, stowed.obstacleIn, grid.columns, grid.rows);
    }
    return act.refuse(Code::noSpace, "{}{} has no room for {}; drop or move something first",
                      stowed.obstacleIn, others, stack);
}

bool refuseSlot(Act& act, const Stowed& stowed, const Stack& stack, SlotRef slot) {
    if (stowed.obstacle != Code::noSpace) {
        return refuseStowing(act, stowed, stack);
    }
    const Container& container = act.world[slot.container];
    const Bulk bulk = act.world.bulkIn(container, stack.item);
    const auto isInBounds = [&](bool rotated) {
        return container.grid().isInBounds(slot.index, Footprint{}.shaped(bulk, rotated));
    };
    if (!fitsSlot(act, stack, slot) || (container.isGrid() && !isInBounds(false) && !isInBounds(true))) {
        // Trying that very slot gives its reason.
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
    // The copies leave before they arrive, so that a carrier of both ends does not count them twice.
    const Act::Savepoint before = act.savepoint();
    const Stack lifted = lift(act, from, std::min(count, source.count));
    const Stowed stowed = stow(act, lifted, to, {.skipped = from.container});
    if (stowed.count == 0 || (stowed.count < lifted.count && isAllOrNothing)) {
        return refuseStowing(act, stowed, lifted);
    }
    if (stowed.count < lifted.count) {
        act.rollBackTo(before);
        if (!carry(act, from, stowed.count, to, true)) {
            return false;
        }
    } else {
        noteTaking(act, lifted, from.container, stowed.slot);
    }
    act.outcome.count = stowed.count;
    act.outcome.remainder = count - stowed.count;
    return true;
}

}  // namespace satchel::core
