#include "rules/known_items.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"
#include "rules/reach.hpp"

namespace satchel::core {
namespace {

/// The items of which a player sees a copy: carried, lying about, in a holder, in a socket or on sale.
class ItemsInSight {
public:
    ItemsInSight(const World& world, EntityId player) : world_(world), player_(player) {
        if (!world.exists(player)) {
            return;
        }
        std::vector<EntityId> things;
        listThingsInView(world, player, things);
        things.push_back(player);
        if (const EntityId place = placeOf(world, player)) {
            things.push_back(place);
        }
        for (const EntityId thing : things) {
            addThing(thing);
        }
    }

    std::set<ItemId> identified;
    std::set<ItemId> unidentified;

private:
    void addCopy(ItemId item, const Shared<CopyData>& data) {
        if (isUnidentified(world_[item], data)) {
            unidentified.insert(item);
            return;
        }
        identified.insert(item);
        for (const StackRecord& gem : data.orEmpty().sockets) {
            addCopy(gem.item, gem.data);
        }
    }

    void addThing(EntityId id) {
        const Entity& thing = world_[id];
        if (const Stack lying = thing.asStack()) {
            addCopy(lying.item, world_[lying.data]);
        }
        for (const ContainerId container : thing.containers().all) {
            if (barrierTo(world_, player_, container, Sense::sight) == Code::none) {
                world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
                    addCopy(stack.item, world_[stack.data]);
                });
            }
        }
        for (const Ware& ware : thing.isOpenForTrade() ? waresOf(world_, id) : std::vector<Ware>()) {
            addCopy(ware.stack.item, world_[ware.stack.data]);
        }
    }

    const World& world_;
    EntityId player_;
};

/// An input that asks for a tag names no item.
bool isNamedAsInput(const Catalog& catalog, ItemId item) {
    const auto namesIt = [&](const Ingredient& input) {
        return input.item == item || contains(input.any, item);
    };
    return std::ranges::any_of(catalog.recipes, [&](const Recipe& recipe) {
        return std::ranges::any_of(recipe.exchange.takes, namesIt) ||
               std::ranges::any_of(recipe.exchange.keeps, namesIt);
    });
}

}  // namespace

std::set<ItemId> itemsKnownTo(const World& world, EntityId player) {
    std::set<ItemId> known = ItemsInSight(world, player).identified;
    for (const Recipe& recipe : world.catalog().recipes) {
        known.insert(recipe.products.begin(), recipe.products.end());
        for (const Ingredient& input : recipe.exchange.inputs()) {
            if (input.tag.empty()) {
                const std::span<const ItemId> named = world.catalog().itemsMatching(input);
                known.insert(named.begin(), named.end());
            }
        }
    }
    return known;
}

bool knowsItemCalled(const World& world, EntityId player, std::string_view name) {
    const Catalog& catalog = world.catalog();
    const std::span<const ItemId> items = itemsCalled(world, name);
    if (items.empty() && !catalog.isStandIn(name)) {
        return false;
    }
    if (std::ranges::any_of(items, [&](ItemId item) { return !catalog.recipesMaking(item).empty(); })) {
        return true;
    }
    const ItemsInSight seen(world, player);
    return std::ranges::any_of(seen.unidentified,
                               [&](ItemId item) { return foldCase(world[item].standIn) == name; }) ||
           std::ranges::any_of(items, [&](ItemId item) {
               return seen.identified.contains(item) || isNamedAsInput(catalog, item);
           });
}

Words itemNamesInSight(const World& world, EntityId player) {
    const ItemsInSight seen(world, player);
    Words names;
    for (const ItemId item : seen.identified) {
        names.insert(names.end(), {world[item].id, world[item].displayName});
    }
    for (const ItemId item : seen.unidentified) {
        names.push_back(world[item].standIn);
    }
    return names;
}

}  // namespace satchel::core
