#include "session/resolver.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "rules/entity_building.hpp"
#include "rules/known_items.hpp"
#include "rules/name_lookup.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {

ItemId Resolver::item(std::string_view name) const {
    const std::span<const ItemId> items = itemsCalled(world_, name);
    if (items.empty()) {
        fail(Code::unknownItem, "unknown item {}{}", cite(name), world_.catalog().suggestItem(name));
    }
    return onlyItem(items, name);
}

ItemId Resolver::onlyItem(std::span<const ItemId> items, std::string_view name) const {
    if (items.size() > 1) {
        Words ids;
        std::transform(items.begin(), items.end(), std::back_inserter(ids),
                       [&](ItemId item) { return world_[item].id; });
        std::sort(ids.begin(), ids.end());
        fail(Code::badArgument, "several items are called {}; write {}", cite(name), listInProse(ids, "or"));
    }
    return items.front();
}

ItemId Resolver::ingredient(std::string_view name) const {
    if (!isPlayer()) {
        return item(name);
    }
    const std::set<ItemId> known = itemsKnownTo(world_, act_.actor());
    std::vector<ItemId> items;
    std::ranges::copy_if(itemsCalled(world_, name), std::back_inserter(items),
                         [&](ItemId item) { return known.contains(item); });
    return !items.empty() || refuseNoStack(name, "among what you carry") ? onlyItem(items, name) : ItemId();
}

bool Resolver::isKnownItem(std::string_view name) const {
    return namesKnownItem(world_, act_.actorIfAny(), act_.role, name);
}

std::string Resolver::suggestItemInSight(std::string_view name) const {
    return act_.explains ? didYouMean(name, itemNamesInSight(world_, act_.actorIfAny())) : "";
}

std::optional<Wanted> Resolver::wanted(std::string_view name) const {
    const Wanted wanted{.items = itemsCalled(world_, name),
                        .standIn = world_.catalog().isStandIn(name) ? name : "",
                        .skipsUnidentified = isPlayer()};
    if (isPlayer() || !wanted.items.empty() || !wanted.standIn.empty() || refuseNoStack(name, "")) {
        return wanted;
    }
    return std::nullopt;
}

RecipeId Resolver::recipe(std::string_view name) const {
    const Catalog& catalog = world_.catalog();
    if (const RecipeId recipe = catalog.findRecipe(name)) {
        return recipe;
    }
    Words makers;
    for (const ItemId item : itemsCalled(world_, name)) {
        for (const RecipeId recipe : catalog.recipesMaking(item)) {
            makers.push_back(catalog[recipe].id);
        }
    }
    fail(
        Code::unknownRecipe, "unknown recipe {}{}", cite(name),
        makers.empty() ? catalog.suggestRecipe(name) : "; that item is made by " + listInProse(makers, "or"));
}

LootTableId Resolver::lootTable(std::string_view name) const {
    const LootTableId table = world_.catalog().findLootTable(name);
    if (!table) {
        fail(Code::badArgument, "unknown loot table {}{}", cite(name),
             world_.catalog().suggestLootTable(name));
    }
    return table;
}

bool Resolver::refuseNoStack(std::string_view name, std::string_view where) const {
    const bool isKnown = isKnownItem(name);
    if (!isKnown && !isPlayer()) {
        if (!entitiesCalled(world_, name, {}).empty()) {
            return act_.refuse(Code::notFound, "{} is not {}", cite(name), where.empty() ? "an item" : where);
        }
        // This call throws, because the item is unknown.
        item(name);
    }
    return act_.refuse(Code::notFound, "there is no {} {}{}", cite(name), where,
                       isKnown ? "" : suggestItemInSight(name));
}

bool Resolver::refuseNotHere(std::string_view name) const {
    std::vector<EntityId> things;
    if (act_.explains) {
        listThingsInView(world_, act_.actor(), things);
    }
    Words names;
    std::transform(things.begin(), things.end(), std::back_inserter(names),
                   [&](EntityId thing) { return nameOf(world_, thing); });
    return act_.refuse(Code::notHere, "you see no {} here{}", cite(name),
                       names.empty() ? "" : ", only " + listInProse(names, "and"));
}

std::vector<EntityId> Resolver::entitiesNamed(std::string_view name) const {
    if (isPlayer()) {
        return entitiesCalled(world_, name, act_.actor());
    }
    // Prefer entities in sight, so that an action printed for a player means the same to an author, who can
    // also name entities out of sight.
    std::vector<EntityId> inSight =
        act_.isBound ? entitiesCalled(world_, name, act_.actor()) : std::vector<EntityId>();
    if (!inSight.empty()) {
        return inSight;
    }
    std::vector<EntityId> anywhere = entitiesCalled(world_, name, {});
    inSight = anywhere.size() > 1 && act_.actorIfAny() ? entitiesCalled(world_, name, act_.actor()) : inSight;
    return inSight.empty() ? anywhere : inSight;
}

EntityId Resolver::firstEntityNamed(std::string_view name, const EntityTest& test) const {
    if (act_.isBound) {
        return firstEntityCalled(world_, name, act_.actor(), test);
    }
    const std::vector<EntityId> named = entitiesNamed(name);
    const auto found = std::find_if(named.begin(), named.end(), test);
    return found == named.end() ? EntityId() : *found;
}

std::vector<Portion> Resolver::hookCopies(const Name& name, const Name* holder) const {
    if (!meansHookCopies(name)) {
        return {};
    }
    std::vector<Portion> copies = act_.log.trail.find(world_, bindings_->copies);
    if (!copies.empty() && holder != nullptr) {
        const Holding named = holding(holder->text).value();
        const bool isWholeEntity = !entitiesNamed(holder->text).empty();
        std::erase_if(copies, [&](const Portion& some) {
            const Spot spot = some.spot;
            const EntityId owner = spot.lying ? spot.lying : world_[spot.slot.container].owner;
            return isWholeEntity ? owner != named.owner : !contains(named.containers, spot.slot.container);
        });
    }
    for (const Portion& some : copies) {
        act_.log.trail.picked(some.spot);
        act_.onBehalfOf = world_.findEntity(bindings_->actor);
    }
    return copies;
}

Spot Resolver::hookCopy(const Name& name, const Name* holder) const {
    const std::vector<Portion> copies = hookCopies(name, holder);
    return copies.empty() ? Spot{} : copies.back().spot;
}

bool Resolver::isInASlot(Spot spot) const {
    return !spot.lying || act_.refuse(Code::notFound, "{} lies on the ground, in no slot", spot.lying);
}

EntityId Resolver::entity(std::string_view name) const {
    const std::vector<EntityId> named = entitiesNamed(name);
    if (named.size() > 1) {
        Words ids;
        std::transform(named.begin(), named.end(), std::back_inserter(ids),
                       [&](EntityId entity) { return world_[entity].id; });
        fail(Code::badArgument, "several things are called {}; write {}", cite(name), listInProse(ids, "or"));
    }
    if (named.empty() && !isPlayer()) {
        fail(Code::unknownEntity, "unknown entity {}{}", cite(name), world_.suggestEntity(name));
    }
    return !named.empty() || refuseNotHere(name) ? named.front() : EntityId();
}

std::optional<Holding> Resolver::ownHolding(EntityId owner, std::string_view name) const {
    if (!owner) {
        return std::nullopt;
    }
    if (const ContainerId container = findContainer(world_, owner, name)) {
        return Holding{owner, Containers(container)};
    }
    const Storage& storage = world_[owner].containers();
    if (const auto order = storage.orders.find(name); order != storage.orders.end()) {
        return Holding{owner, Containers(order->second)};
    }
    return std::nullopt;
}

bool Resolver::isHolding(std::string_view name) const {
    const std::string_view owner = name.substr(0, name.rfind('.'));
    return ownHolding(act_.actorIfAny(), name) || !entitiesNamed(name).empty() ||
           (owner != name && !entitiesNamed(owner).empty());
}

std::optional<Holding> Resolver::unknownHolding(std::string_view name) const {
    const std::size_t dot = name.rfind('.');
    const bool hasOwner = dot != std::string_view::npos && !entitiesNamed(name.substr(0, dot)).empty();
    const EntityId owner = hasOwner ? entity(name.substr(0, dot)) : act_.actorIfAny();
    const std::string_view own = hasOwner ? name.substr(dot + 1) : name;
    if (hasOwner && own != equipmentName && !mayAskAboutBagsOf(owner)) {
        return std::nullopt;
    }
    if (auto found = hasOwner ? ownHolding(owner, own) : std::nullopt) {
        return found;
    }
    static const Storage none;
    const Storage& storage = owner ? world_[owner].containers() : none;
    for (const auto& [special, order] :
         {std::pair("pickup", &storage.pickup), {"craft", &storage.craft}, {"hand", &storage.hand}}) {
        if (owner && own == special) {
            return Holding{owner, Containers(*order)};
        }
    }
    if (isPlayer()) {
        static_cast<void>(refuseNotHere(name));
        return std::nullopt;
    }
    Words known;
    std::transform(storage.all.begin(), storage.all.end(), std::back_inserter(known),
                   [&](ContainerId id) { return world_[id].name; });
    std::string hint = didYouMean(own, known);
    hint = hint.empty() && !hasOwner ? world_.suggestEntity(name) : hint;
    fail(Code::unknownContainer, "unknown container {}{}", cite(name),
         hint.empty() && !known.empty()
             ? formatted("; {} has {}", world_[owner].id, listInProse(known, "and"))
             : hint);
}

std::optional<Holding> Resolver::holding(std::string_view name) const {
    if (auto own = ownHolding(act_.actorIfAny(), name)) {
        return own;
    }
    if (entitiesNamed(name).empty()) {
        return unknownHolding(name);
    }
    const EntityId owner = entity(name);
    return Holding{owner, Containers(world_[owner].containers().pickup)};
}

std::optional<Holding> Resolver::openHolding(std::string_view name) const {
    const std::optional<Holding> found = holding(name);
    const auto isOpen = [&](ContainerId container) { return mayReach(act_, container, sense_); };
    const bool isReached = found && mayReach(act_, found->owner, sense_) &&
                           (!found->containers.empty() || mayAskAboutBagsOf(found->owner)) &&
                           std::all_of(found->containers.begin(), found->containers.end(), isOpen);
    return isReached ? found : std::nullopt;
}

}  // namespace satchel::core
