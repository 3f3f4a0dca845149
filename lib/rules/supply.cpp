#include "rules/supply.hpp"

#include "model/display_names.hpp"
#include "rules/entity_building.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"

namespace satchel::core {
namespace {

/// Gives how many it put on: one or none.
int wearOneCopy(Act& act, const Stack& stack, EntityId wearer, std::string_view slotKind) {
    const ContainerId equipment = act.world[wearer].containers().equipment;
    for (int index = 0; equipment && index < act.world[equipment].size(); ++index) {
        const bool isAskedFor =
            slotKind.empty() || Wearable::nameFits(slotKind, act.world[equipment].slotName(index));
        if (isAskedFor &&
            stow(act, stack.withCount(1), Containers(equipment), {.merges = false, .onlySlot = index}).count >
                0) {
            return 1;
        }
    }
    return 0;
}

std::string describeWanted(const Act& act, const Wanted& wanted) {
    return wanted.items.empty() ? "tagged " + cite(wanted.tag) : act.inWords(wanted.items.front());
}

}  // namespace

void requireMakeable(const World& world, ItemId item) {
    if (world[item].retired) {
        fail(Code::unknownItem, "{} is retired, so no more of it can be made", world[item].id);
    }
}

bool addCopies(Act& act, const AddRequest& request) {
    const Stack& stack = request.stack;
    requireMakeable(act.world, stack.item);
    const EntityId owner = request.owner;
    const int worn = request.wearIn ? wearOneCopy(act, stack, owner, *request.wearIn) : 0;
    Stowed stowed;
    if (worn < stack.count) {
        stowed = stow(act, stack.withCount(stack.count - worn), request.to, {.onlySlot = request.slot});
    }
    stowed.count += worn;
    const int remainder = stack.count - stowed.count;
    if (remainder > 0 && request.dropsOverflow) {
        act.outcome.newEntity = act.world[putOnGround(act, stack.withCount(remainder), owner)].id;
    } else if (stowed.count == 0 || (remainder > 0 && isExact(act.world, request.extent, request.to))) {
        return request.slot ? refuseSlot(act, stowed, stack, {request.to.front(), *request.slot})
                            : refuseStowing(act, stowed, stack);
    }
    act.outcome.count = stowed.count;
    act.outcome.remainder = remainder;
    return true;
}

bool Wanted::matches(const World& world, const Stack& stack) const {
    if (data && *data != stack.data) {
        return false;
    }
    if (isUnidentified(world, stack)) {
        if (!standIn.empty() && foldCase(world[stack.item].standIn) == standIn) {
            return true;
        }
        if (skipsUnidentified) {
            return false;
        }
    }
    return tag.empty() ? contains(items, stack.item) : world[stack.item].hasTag(tag);
}

std::int64_t countCopies(const World& world, const Containers& containers, const Wanted& wanted) {
    if (wanted.items.size() == 1 && !wanted.data && wanted.standIn.empty() &&
        world[wanted.items.front()].standIn.empty()) {
        return countCopies(world, containers, wanted.items.front());
    }
    std::int64_t count = 0;
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            count += wanted.matches(world, stack) ? stack.count : 0;
        });
    }
    return count;
}

bool removeCopies(Act& act, const Wanted& wanted, int count, const Containers& from, Extent extent) {
    World& world = act.world;
    int left = count;
    std::optional<SlotRef> passedOver;
    for (const ContainerId container : from) {
        if (left == 0 || from.onlyCounts(world[container])) {
            continue;
        }
        world.findStack(container, [&](int index, const Stack& stack) {
            const SlotRef slot{container, index};
            if (!wanted.matches(world, stack)) {
                return false;
            }
            if (stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
                !isExpendable(world, stack, false)) {
                passedOver = passedOver.value_or(slot);
                return false;
            }
            const int taken = std::min(left, stack.count);
            left -= destroyCopies(act, slot, taken) ? taken : 0;
            return left == 0;
        });
    }
    if (left == count || (left > 0 && isExact(world, extent, from))) {
        // Trying a stack that was passed over gives its reason.
        return passedOver ? destroyCopies(act, *passedOver, 1)
                          : act.refuse(Code::missingItems, "needs {} {}, has {}", count,
                                       act.explains ? describeWanted(act, wanted) : "", count - left);
    }
    act.outcome.count = count - left;
    return true;
}

bool removeFromSlot(Act& act, SlotRef slot, std::optional<int> count) {
    const Stack stack = act.world[slot];
    if (stack && count > stack.count) {
        return refuseShortStack(act, stack, *count);
    }
    act.outcome.count = count.value_or(stack.count);
    return destroyCopies(act, slot, *act.outcome.count);
}

bool clearContainers(Act& act, const Containers& containers) {
    for (const ContainerId container : containers) {
        for (const int index : containers.onlyCounts(act.world[container])
                                   ? std::vector<int>{}
                                   : act.world[container].filledSlots()) {
            if (!destroyCopies(act, {container, index}, act.world[container][index].count)) {
                return false;
            }
        }
    }
    return true;
}

bool resizeBag(Act& act, ContainerId container, int size) {
    World& world = act.world;
    container = container ? container : act.self().containers().inventory;
    if (!container) {
        EntitySpec spec = specOf(world, act.actor(), Stacks::without);
        spec.inventory.emplace().slots = SlotList{size, {}};
        define(act, act.actor(), spec);
        return true;
    }
    if (world[container].layout != Layout::bag) {
        fail(Code::badArgument, "only a bag of slots can be resized, and {} is not one",
             act.inWords(container));
    }
    world.checkRoomForSlots(size - world[container].size());
    for (int index = size; index < world[container].size(); ++index) {
        if (world[container][index]) {
            spill(act, {container, index});
        }
    }
    if (size != world[container].size()) {
        world.update(container, [&](Container& bag) {
            bag.resize(size);
            bag.state.selected =
                bag.state.selected < size ? bag.state.selected : ContainerState::nothingSelected;
        });
    }
    return true;
}

bool retireItem(Act& act, ItemId item) {
    if (act.world[item].retired) {
        return act.refuse(Code::noChange, "{} is retired already", item);
    }
    Globals globals = act.world.globals();
    globals.retired.set(item.index(), Shared(act.world[item].asRetired()));
    act.world.setGlobals(std::move(globals));
    return true;
}

}  // namespace satchel::core
