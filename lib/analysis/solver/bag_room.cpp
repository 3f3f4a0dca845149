#include "solver/bag_room.hpp"

#include <algorithm>

#include "model/specs.hpp"

namespace satchel::core {

namespace {

/// The containers that the player could pick up, such as pouches.
struct PortableContainers {
    bool exist = false;
    /// Whether one of them has `overrides`, and so may make an item lighter.
    bool haveOverrides = false;
};

PortableContainers findPortableContainers(const World& world) {
    PortableContainers found;
    const auto note = [&](const ContainerRules& rules) {
        found.exist = true;
        found.haveOverrides = found.haveOverrides || !rules.overrides.empty();
    };
    for (const EntityId entity : world.entitiesById()) {
        for (const ContainerId container : world[entity].item ? world[entity].containers().all : Order()) {
            note(*world[container].rules);
        }
    }
    forEachItem(world, [&](ItemId /*id*/, const ItemDef& item) {
        if (item.entity) {
            // A component such as `container` brings an inventory even if the entity does not describe one.
            note(item.entity->inventory.value_or(ContainerSpec()));
            for (const auto& [name, section] : item.entity->sections) {
                note(section);
            }
        }
    });
    return found;
}

bool fitsWhenEmpty(const Container& bag, const ItemDef& item) {
    const GridSize grid = bag.grid().size();
    return bag.size() > 0 &&
           (!bag.isGrid() || (std::max(item.width, item.height) <= std::max(grid.columns, grid.rows) &&
                              std::min(item.width, item.height) <= std::min(grid.columns, grid.rows)));
}

}  // namespace

std::vector<bool> findWhatNeverFits(const World& world, EntityId actor) {
    const Storage& storage = world[actor].containers();
    const PortableContainers pouches = findPortableContainers(world);
    const TotalWeight heldNow = world.weightHeldBy(actor);
    const Weight mostInAll = world[actor].traits().maxWeight.value_or(std::numeric_limits<Weight>::max());
    std::vector<bool> neverFits(world.catalog().items.size());
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        // A player who is already over a weight limit may stay over it.
        const auto isWithin = [&](Weight limit) {
            return item.weight <= std::max<TotalWeight>(limit, heldNow);
        };
        const auto fitsIn = [&](ContainerId bag) {
            return fitsWhenEmpty(world[bag], item) && isWithin(world[bag].rules->maxWeight);
        };
        const bool hasAPlace = std::ranges::any_of(storage.carried, fitsIn) ||
                               (item.equip && storage.equipment) || pouches.exist;
        // A gem has no size and no weight in a socket.
        const bool mayFit = (hasAPlace && isWithin(mostInAll)) || pouches.haveOverrides || item.gem;
        neverFits[id.index()] = !mayFit;
    });
    return neverFits;
}

void makeBagsRoomy(World& world, EntityId actor) {
    constexpr int spareSlots = 32;
    const Order carried = world[actor].containers().carried;
    for (const ContainerId id : carried) {
        const Container& narrow = world[id];
        Container roomy(actor, narrow.name, Layout::bag, Shared(ContainerRules()),
                        narrow.size() + spareSlots);
        world.forEachStack(id, [&](int index, const Stack& stack) {
            roomy.write(index, stack, {});
            roomy.addWeight(TotalWeight{world[stack.item].weight} * stack.count);
        });
        world.replace(id, Shared(std::move(roomy)));
    }
    if (carried.empty()) {
        return;
    }
    world.update(actor, [&](Entity& entity) {
        Storage& storage = entity.storage.edit();
        const bool craftsWhatIsWorn = contains(storage.craft, storage.equipment);
        storage.pickup = storage.craft = carried;
        if (craftsWhatIsWorn) {
            storage.craft.push_back(storage.equipment);
        }
        storage.hand.clear();
        entity.profile.edit().maxWeight.reset();
    });
}

}  // namespace satchel::core
