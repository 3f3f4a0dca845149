#include "rules/lookup.hpp"

#include "model/names.hpp"
#include "rules/access.hpp"

namespace satchel::core {

std::span<const ItemId> itemsCalled(const World& world, std::string_view name) {
    const std::span<const ItemId> items = world.catalog().itemsCalled(name);
    const bool isFormerName =
        items.size() == 1 && world[items.front()].retired && world[items.front()].id != name;
    return isFormerName ? std::span<const ItemId>() : items;
}

bool StackName::matches(const Stack& stack) const {
    const bool isMasked = isUnidentified(world_, stack);
    if (contains(items_, stack.item) && !(isMasked && role_ == Role::player)) {
        return true;
    }
    if (stack.entity && world_[stack.entity].id == name_) {
        return true;
    }
    return (isMasked || stack.entity) && foldCase(nameOf(world_, stack)) == name_;
}

std::optional<SlotRef> StackName::firstOn(EntityId actor, bool isWornFirst) const {
    const Storage& storage = world_[actor].containers();
    const Containers carried(storage.carried);
    const Containers worn(storage.equipment);
    const auto first = firstIn(isWornFirst ? worn : carried);
    return first ? first : firstIn(isWornFirst ? carried : worn);
}

std::vector<EntityId> entitiesCalled(const World& world, std::string_view name, EntityId viewer) {
    const auto isKnown = [&](EntityId entity) {
        return !viewer || perceives(world, viewer, entity, Sense::sight);
    };
    if (const EntityId entity = world.findEntity(name); entity && isKnown(entity)) {
        return {entity};
    }
    std::vector<EntityId> named = world.indexedById(IndexKind::name, IndexKey::ofName(name));
    std::erase_if(
        named, [&](EntityId entity) { return !isKnown(entity) || foldCase(nameOf(world, entity)) != name; });
    return named;
}

bool isOnlyOneCalled(const World& world, std::string_view name, EntityId entity, EntityId viewer) {
    if (const EntityId byId = world.findEntity(name); byId && perceives(world, viewer, byId, Sense::sight)) {
        return byId == entity;
    }
    bool hasNamesake = false;
    const IndexKey key = IndexKey::ofName(name);
    world.forEachIndexed(IndexKind::name, key, key, [&](EntityId other) {
        hasNamesake = hasNamesake || (other != entity && perceives(world, viewer, other, Sense::sight) &&
                                      foldCase(nameOf(world, other)) == name);
    });
    return !hasNamesake;
}

}  // namespace satchel::core
