#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include "model/display_names.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/filters.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// The container's stacks, merged where possible, in the order in which they will be put back.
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
        // An unidentified stack's position in the order must not reveal its item.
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
    act.exempt.capacity = act.exempt.requirements = true;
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

bool sortContainers(Act& act, const Containers& containers) {
    return std::all_of(containers.begin(), containers.end(), [&](ContainerId container) {
        return act.world[container].isEquipment() || sortContainer(act, container);
    });
}

bool sort(Call& call) {
    const bool hasBag = call.find("container") == nullptr && call.act.self().containers().inventory;
    const auto holding = call.holding("container", &Storage::carried);
    return holding && sortContainers(call.act, hasBag ? Containers(call.act.self().containers().inventory)
                                                      : holding->containers);
}

void offerSorting(Offers& offers) {
    for (const ContainerId container : offers.containers(true)) {
        if (offers.world[container].stackCount() > 0 && !offers.world[container].isEquipment()) {
            offers.offer({.host = {container}});
        }
    }
    for (const auto& [name, order] : offers.storage().orders) {
        offers.offer({.exit = name});
    }
}

constexpr MoveKind sortMove = {
    .purpose = Purpose::arranges,
    .offerVariants = offerSorting,
    .rule =
        [](Act& act, const Move& move) {
            const Shared<Storage> storage = act.self().storage;
            return sortContainers(act, move.host.container
                                           ? Containers(move.host.container)
                                           : Containers(storage->orders.find(move.exit)->second));
        },
    .words =
        [](const Phrasing& say, std::string& out, const Move& move) {
            const ContainerId container = move.host.container;
            out.append("sort ").append(move.exit);
            if (container) {
                say.appendContainer(out, say.world[container].owner, say.world[container].name);
            }
        },
};

}  // namespace

std::span<const VerbRow> sortVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"sort [CONTAINER]",
         Audience::player,
         sort,
         "`sort` merges matching stacks and orders them by item id. In a grid, the largest items are placed "
         "first.",
         "sort",
         {.move = &sortMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
