#include "model/holder_index.hpp"

#include "model/world.hpp"

namespace satchel::core {

HolderIndex::Listing HolderIndex::listingOf(const World& world, EntityId holder) {
    if (!world.exists(holder)) {
        return {};
    }
    const Entity& entity = world[holder];
    const bool isShut = (entity.isLocked() || entity.isClosed()) && !entity.showsContentsWhenShut();
    Shelf shelf{{}, static_cast<bool>(entity.heldIn), entity.heldIn ? EntityId() : entity.at};
    std::vector<StackKey> names(entity.traits().shop ? 1 : 0, keyOfShops());
    Listing listing{entity.id, {}};
    for (const ContainerId container : entity.containers().all) {
        if (isShut && !world[container].isEquipment()) {
            continue;
        }
        if (world[container].isLong()) {
            listing.shelves = {shelf};
            continue;
        }
        world.forEachStack(container,
                           [&](int /*index*/, const Stack& stack) { addNameKeys(world, stack, names); });
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (const StackKey name : names) {
        shelf.name = name;
        listing.shelves.push_back(shelf);
    }
    return listing;
}

void HolderIndex::update(const World& world, EntityId holder) {
    Listing listing = listingOf(world, holder);
    if (const auto old = listed_.find(holder); old != listed_.end()) {
        if (old->second == listing) {
            return;
        }
        for (const Shelf& shelf : old->second.shelves) {
            const auto found = shelves_.find(shelf);
            found->second.erase({old->second.id, holder});
            if (found->second.empty()) {
                shelves_.erase(found);
            }
        }
        listed_.erase(old);
    }
    for (const Shelf& shelf : listing.shelves) {
        shelves_[shelf].emplace(listing.id, holder);
    }
    if (!listing.shelves.empty()) {
        listed_.emplace(holder, std::move(listing));
    }
}

void HolderIndex::addFirstHolders(StackKey name, EntityId place, const std::function<bool(EntityId)>& test,
                                  std::vector<EntityId>& holders) const {
    for (const Shelf& shelf :
         {Shelf{name, false, place}, Shelf{name, true, {}}, Shelf{{}, false, place}, Shelf{{}, true, {}}}) {
        const auto found = shelves_.find(shelf);
        if (found == shelves_.end()) {
            continue;
        }
        const auto first =
            std::ranges::find_if(found->second, [&](const auto& entry) { return test(entry.second); });
        if (first != found->second.end()) {
            holders.push_back(first->second);
        }
    }
}

std::vector<EntityId> HolderIndex::shopsAround(EntityId place) const {
    std::vector<EntityId> shops;
    for (const Shelf& shelf : {Shelf{keyOfShops(), false, place}, Shelf{keyOfShops(), true, {}}}) {
        if (const auto found = shelves_.find(shelf); found != shelves_.end()) {
            for (const auto& [id, shop] : found->second) {
                shops.push_back(shop);
            }
        }
    }
    return shops;
}

}  // namespace satchel::core
