#include "solver/bag_room.hpp"

#include <algorithm>
#include <set>

#include "model/specs.hpp"

namespace satchel::core {

namespace {

/// What the scene offers for carrying an item other than directly in a bag.
struct OtherRoom {
    bool hasSockets = false;
    bool hasPouches = false;
    /// Whether a pouch can be worn, so that its contents do not weigh on a bag.
    bool hasWearablePouches = false;
    /// The items that may be lighter in some pouch, because of its `overrides`.
    std::set<ItemId> overridden;

    /// A pouch is any container of a portable entity. `item` is the item that the entity is.
    void addPouch(const ContainerRules& rules, const ItemDef& item) {
        hasPouches = true;
        hasWearablePouches = hasWearablePouches || item.equip;
        for (const auto& [changed, bulk] : rules.overrides) {
            overridden.insert(changed);
        }
    }
};

OtherRoom findOtherRoom(const World& world) {
    OtherRoom room;
    for (const EntityId entity : world.entitiesById()) {
        for (const ContainerId container : world[entity].item ? world[entity].containers().all : Order()) {
            room.addPouch(*world[container].rules, world[world[entity].item.item]);
        }
    }
    forEachItem(world, [&](ItemId /*id*/, const ItemDef& item) {
        room.hasSockets = room.hasSockets || item.sockets;
        if (!item.entity) {
            return;
        }
        if (item.entity->inventory) {
            room.addPouch(*item.entity->inventory, item);
        }
        for (const auto& [name, section] : item.entity->sections) {
            room.addPouch(section, item);
        }
    });
    return room;
}

bool isLargeEnough(const Container& bag, const ItemDef& item) {
    const GridSize grid = bag.grid().size();
    return bag.size() > 0 &&
           (!bag.isGrid() || (std::max(item.width, item.height) <= std::max(grid.columns, grid.rows) &&
                              std::min(item.width, item.height) <= std::min(grid.columns, grid.rows)));
}

}  // namespace

std::vector<bool> findWhatNeverFits(const World& world, EntityId actor) {
    const Storage& storage = world[actor].containers();
    const OtherRoom room = findOtherRoom(world);
    const TotalWeight heldNow = world.weightHeldBy(actor);
    const Weight mostInAll = world[actor].traits().maxWeight.value_or(std::numeric_limits<Weight>::max());
    std::vector<bool> neverFits(world.catalog().items.size());
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        // A player who is already over a weight limit may stay over it.
        const auto isWithin = [&](Weight limit) {
            return item.weight <= std::max<TotalWeight>(limit, heldNow);
        };
        const auto fitsIn = [&](ContainerId bag) {
            return (room.hasPouches || isLargeEnough(world[bag], item)) &&
                   isWithin(world[bag].rules->maxWeight);
        };
        const bool hasAPlace = std::ranges::any_of(storage.carried, fitsIn) ||
                               (storage.equipment && (item.equip || room.hasWearablePouches));
        // A gem has no size and no weight in a socket.
        const bool mayShrink = room.overridden.contains(id) || (item.gem && room.hasSockets);
        neverFits[id.index()] = !mayShrink && !(hasAPlace && isWithin(mostInAll));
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
