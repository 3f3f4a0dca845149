#include "rules/arranging.hpp"

#include <algorithm>
#include <tuple>

#include "model/display_names.hpp"
#include "model/specs.hpp"
#include "rules/filters.hpp"
#include "rules/move_split_merge.hpp"
#include "rules/reach.hpp"
#include "rules/stowing.hpp"
#include "schema/reader.hpp"

namespace satchel::core {
namespace {

/// The container's stacks with what merges merged, in the order in which they are to be put back.
std::vector<Arrival> sortedArrivals(const World& world, ContainerId id) {
    const Container& container = world[id];
    std::vector<Arrival> stacks;
    world.forEachStack(id, [&](int index, const Stack& stack) {
        stacks.push_back(
            {.stack = stack, .slot = {id}, .origin = id, .footprint = container.footprint(index)});
    });
    const auto rank = [&](const Stack& stack) {
        const ItemDef& item = world[stack.item];
        const Bulk bulk = world.bulkIn(container, stack.item);
        // An unidentified stack's place must not tell what it is.
        const bool isMasked = isUnidentified(world, stack);
        return std::tuple(container.isGrid() ? -bulk.width * bulk.height : 0, isMasked,
                          std::string_view(isMasked ? item.standIn : item.id),
                          isMasked ? std::string_view() : world[stack.data].orEmpty().json,
                          isMasked || !stack.entity ? std::string_view() : world[stack.entity].id);
    };
    std::stable_sort(stacks.begin(), stacks.end(), [&](const Arrival& left, const Arrival& right) {
        return rank(left.stack) < rank(right.stack);
    });

    std::vector<Arrival> merged;
    std::map<std::pair<ItemId, DataId>, std::size_t> lastOfKind;
    for (Arrival arrival : stacks) {
        const auto last = lastOfKind.find({arrival.stack.item, arrival.stack.data});
        if (last != lastOfKind.end() && merged[last->second].stack.mergesWith(arrival.stack)) {
            Stack& earlier = merged[last->second].stack;
            const int moved =
                std::min(arrival.stack.count, world.bulkIn(container, earlier.item).maxStack - earlier.count);
            earlier.count += moved;
            arrival.stack.count -= moved;
        }
        if (arrival.stack) {
            lastOfKind[{arrival.stack.item, arrival.stack.data}] = merged.size();
            merged.push_back(arrival);
        }
    }
    return merged;
}

bool putBack(Act& act, const Arrival& arrival) {
    const ContainerId container = arrival.slot.container;
    const StowOptions options{.merges = false, .isWhole = true, .identity = arrival.footprint};
    return stowAll(act, arrival.stack, Containers(container), options);
}

bool sortContainer(Act& act, ContainerId id) {
    World& world = act.world;
    if (!mayTakeFrom(act, id) || !mayPutInto(act, id)) {
        return false;
    }
    const Act::Savepoint start = act.savepoint();
    const Container before = world[id];
    const std::vector<Arrival> arrivals = sortedArrivals(world, id);
    for (const int index : before.filledSlots()) {
        lift(act, {id, index}, before[index].count);
    }
    act.exempt.capacity = true;
    if (!std::all_of(arrivals.begin(), arrivals.end(),
                     [&](const Arrival& arrival) { return putBack(act, arrival); })) {
        return false;
    }
    bool isSame = world[id].stackCount() == before.stackCount();
    for (const int index : before.filledSlots()) {
        const Stack& now = world[id][index];
        isSame = isSame && now == before[index] && world[id].footprint(index) == before.footprint(index);
        const bool hasLeft = !now.isSameKindAs(before[index]) || now.count < before[index].count;
        const Filter* filter =
            hasLeft ? stoppingFilter(act, {id, index}, before[index], Filter::When::remove) : nullptr;
        if (filter != nullptr) {
            return refuseByFilter(act, *filter, id, before[index], Filter::When::remove);
        }
    }
    if (isSame) {
        act.rollBackTo(start);
    }
    return true;
}

const WeaponRack* rackOf(const Act& act) {
    const ContainerId equipment = act.self().containers().equipment;
    return equipment && act.world[equipment].rules->weapons ? &*act.world[equipment].rules->weapons : nullptr;
}

bool refuseNoRack(Act& act) {
    return act.refuse(Code::noEquipment, "{} has no weapon slots", act.actor());
}

}  // namespace

bool rotateStack(Act& act, SlotRef slot) {
    const Container& container = act.world[slot.container];
    if (act.world[slot] && !container.isGrid()) {
        return act.refuse(Code::noEffect, "only a stack in a grid can be rotated, and {} is no grid",
                          slot.container);
    }
    return moveStack(act, slot, {.slot = slot, .isCell = true}, !container.footprint(slot.index).rotated);
}

bool sortContainers(Act& act, const Containers& containers) {
    return std::all_of(containers.begin(), containers.end(), [&](ContainerId container) {
        return act.world[container].isEquipment() || sortContainer(act, container);
    });
}

bool selectSlot(Act& act, ContainerId container, std::optional<int> index) {
    const Container& chosen = act.world[container];
    if (act.isBound && chosen.owner != act.actor()) {
        return act.refuse(Code::notYours, "only {} can select there", chosen.owner);
    }
    if (!chosen.hasSelection) {
        return act.refuse(Code::noEffect, "{} has no active slot; only a container with `active` has",
                          container);
    }
    ContainerState state = chosen.state;
    state.selected = !index            ? ContainerState::nothingSelected
                     : chosen.isGrid() ? chosen.footprint(*index).id
                                       : *index;
    if (state != chosen.state) {
        act.world.setState(container, state);
    }
    return true;
}

void replaceFilters(Act& act, const Containers& containers, const Value& filters) {
    Reader reader(act.world.catalog());
    ContainerSpec spec;
    const Value keys = Value::map().add("filters", filters.isMap() ? Value::list().push(filters) : filters);
    reader.within("", [&] { readRecord(reader, keys, spec); });
    reader.throwFirstError();
    for (const ContainerId container : containers) {
        act.world.update(container, [&](Container& changed) { changed.rules.edit().filters = spec.filters; });
        checkFilterSlots(act.world[container], {});
    }
}

bool wieldSlot(Act& act, SlotRef slot) {
    const WeaponRack* rack = rackOf(act);
    if (rack == nullptr) {
        return refuseNoRack(act);
    }
    const std::string name = act.world[slot.container].slotName(slot.index);
    if (slot.container != act.self().containers().equipment || !contains(rack->slots, name)) {
        return act.refuse(Code::slotMismatch, "{} is no weapon slot; wield {}", slot,
                          listInProse(rack->slots, "or"));
    }
    const std::string wielded = name == rack->slots.front() ? "" : name;
    if (act.self().stance.orEmpty().wielded != wielded) {
        act.world.update(act.actor(), [&](Entity& wielder) { wielder.stance.edit().wielded = wielded; });
    }
    return true;
}

bool setSheathed(Act& act, bool isSheathed) {
    if (rackOf(act) == nullptr) {
        return refuseNoRack(act);
    }
    if (act.self().stance.orEmpty().sheathed == isSheathed) {
        return act.refuse(Code::noChange, "the weapon is {} already", isSheathed ? "sheathed" : "drawn");
    }
    act.world.update(act.actor(), [&](Entity& wielder) { wielder.stance.edit().sheathed = isSheathed; });
    return true;
}

}  // namespace satchel::core
