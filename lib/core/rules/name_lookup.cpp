#include "rules/name_lookup.hpp"

#include "model/display_names.hpp"
#include "rules/namesake_search.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

namespace {

EntityId earlierById(const World& world, EntityId one, EntityId other) {
    return !one || (other && world[other].id < world[one].id) ? other : one;
}

/// The first by id, among the place and its doors, that passes the test. A viewer in the place sees these
/// entities although they need not lie in it.
template <class Test>
EntityId firstAroundPlace(const World& world, EntityId place, Test test) {
    if (!place) {
        return {};
    }
    EntityId first = test(place) ? place : EntityId();
    for (const std::string& id : world[place].traits().place.orEmpty().doors) {
        if (const EntityId door = world.findEntity(id); door && test(door)) {
            return earlierById(world, first, door);
        }
    }
    return first;
}

/// Like the overload above, for a test that only entities called `name` pass. Its cost does not grow with the
/// number of doors.
template <class Test>
EntityId firstAroundPlace(const World& world, EntityId place, std::string_view name, Test test) {
    if (!place) {
        return {};
    }
    EntityId first = test(place) ? place : EntityId();
    const auto consider = [&](EntityId door) {
        const bool isIt = test(door);
        first = isIt ? earlierById(world, first, door) : first;
        return isIt;
    };
    const auto& doors = world[place].traits().place.orEmpty().doors;
    findAmongEither(world, name, doors, std::identity(), consider, [&](EntityId namesake) {
        if (doors.contains(world[namesake].id)) {
            consider(namesake);
        }
    });
    return first;
}

/// With `takesAny`, this may return any match, not necessarily the first by id.
template <class Test>
EntityId firstInSight(const World& world, std::string_view name, EntityId viewer, Test test,
                      bool takesAny = false) {
    const auto isIt = [&](EntityId entity) {
        return perceives(world, viewer, entity, Sense::sight) && test(entity) &&
               foldCase(nameOf(world, entity)) == name;
    };
    const IndexKey key = IndexKey::ofName(name);
    const EntityId place = placeOf(world, viewer);
    const EntityId lying = world.findIndexed(IndexKind::name, key.at(place), isIt);
    if (lying && takesAny) {
        return lying;
    }
    const EntityId carried = world.findIndexed(IndexKind::name, key.carried(), isIt);
    return earlierById(world, earlierById(world, lying, carried), firstAroundPlace(world, place, name, isIt));
}

EntityId seenById(const World& world, std::string_view id, EntityId viewer) {
    const EntityId entity = world.findEntity(id);
    return entity && (!viewer || perceives(world, viewer, entity, Sense::sight)) ? entity : EntityId();
}

EntityId seenByAlias(const World& world, std::string_view name, EntityId viewer) {
    const std::string_view id = world.idForAlias(name);
    return id == name ? EntityId() : seenById(world, id, viewer);
}

}  // namespace

std::span<const ItemId> itemsCalled(const World& world, std::string_view name) {
    const std::span<const ItemId> items = world.catalog().itemsCalled(name);
    const bool isFormerName =
        items.size() == 1 && world[items.front()].retired && foldCase(world[items.front()].id) != name;
    return isFormerName ? std::span<const ItemId>() : items;
}

void StackName::giveWayToEntities() {
    const auto isCopy = [&](EntityId entity) {
        return world_[entity].item && !contains(items_, world_[entity].item.item);
    };
    if (std::ranges::any_of(entitiesCalled(world_, name_, {}), isCopy)) {
        items_ = {};
    }
}

bool StackName::matches(const Stack& stack) const {
    const bool isMasked = isUnidentified(world_, stack);
    if (std::ranges::binary_search(items_, stack.item) && !(isMasked && role_ == Role::player)) {
        return true;
    }
    if (stack.entity && (world_[stack.entity].id == name_ ||
                         (items_.empty() && world_[stack.entity].id == world_.idForAlias(name_)))) {
        return true;
    }
    return (isMasked || stack.entity) && foldCase(nameOf(world_, stack)) == name_;
}

std::optional<SlotRef> StackName::firstOn(EntityId actor, bool isWornFirst) const {
    const Storage& storage = world_[actor].containers();
    const Containers carried(storage.carried);
    const Containers worn(storage.worn);
    const auto first = firstIn(isWornFirst ? worn : carried);
    return first ? first : firstIn(isWornFirst ? carried : worn);
}

std::optional<SlotRef> StackName::firstHeldBy(EntityId holder, EntityId viewer, Sense sense) const {
    for (const ContainerId container : world_[holder].containers().all) {
        const bool isOpen = barrierTo(world_, viewer, container, sense) == Code::none;
        if (const auto slot = isOpen ? firstIn(Containers(container)) : std::nullopt) {
            return slot;
        }
    }
    return std::nullopt;
}

EntityId firstEntityCalled(const World& world, std::string_view name, EntityId viewer,
                           const EntityTest& test) {
    if (const EntityId entity = seenById(world, name, viewer)) {
        return test(entity) ? entity : EntityId();
    }
    const EntityId named = firstInSight(world, name, viewer, test);
    const EntityId aliased = named ? EntityId() : seenByAlias(world, name, viewer);
    return aliased && test(aliased) ? aliased : named;
}

EntityId firstLyingCalled(const World& world, const StackName& name, EntityId viewer,
                          const EntityTest& test) {
    const EntityId place = placeOf(world, viewer);
    const auto isIt = [&](EntityId entity) {
        const Stack& lying = world[entity].loot ? *world[entity].loot : world[entity].item;
        return lying && entity != viewer && entity != place && !world[entity].heldIn && name.matches(lying) &&
               test(entity);
    };
    EntityId first = firstAroundPlace(world, place, isIt);
    if (world.catalog().isStandIn(name.name()) || seenById(world, name.name(), viewer) ||
        seenByAlias(world, name.name(), viewer)) {
        return earlierById(world, first, world.findIndexed(IndexKind::place, IndexKey::of(place), isIt));
    }
    for (const ItemId item : name.items()) {
        first =
            earlierById(world, first, world.findIndexed(IndexKind::item, IndexKey::of(item).at(place), isIt));
    }
    return first;
}

std::vector<EntityId> holdersToSearchFor(const World& world, const StackName& name, EntityId viewer) {
    const EntityId place = placeOf(world, viewer);
    std::vector<EntityId> holders;
    if (!isCrowded(world, place)) {
        listThingsInView(world, viewer, holders, IndexKind::holders);
        return holders;
    }
    for (const Sense sense : {Sense::touch, Sense::sight}) {
        const auto hasIt = [&](EntityId holder) {
            return holder != viewer && holder != place && name.firstHeldBy(holder, viewer, sense);
        };
        world.holderIndex().addFirstHolders(name.key(), place, hasIt, holders);
        if (const EntityId door = firstAroundPlace(world, place, hasIt)) {
            holders.push_back(door);
        }
        if (!holders.empty()) {
            break;
        }
    }
    world.sortById(holders);
    return holders;
}

std::vector<EntityId> entitiesCalled(const World& world, std::string_view name, EntityId viewer) {
    if (const EntityId entity = seenById(world, name, viewer)) {
        return {entity};
    }
    std::vector<EntityId> named;
    if (viewer) {
        firstInSight(world, name, viewer, [&](EntityId entity) {
            named.push_back(entity);
            return false;
        });
        world.sortById(named);
        named.erase(std::unique(named.begin(), named.end()), named.end());
    } else {
        named = world.indexedAnywhere(IndexKind::name, IndexKey::ofName(name));
    }
    std::erase_if(named, [&](EntityId entity) { return foldCase(nameOf(world, entity)) != name; });
    if (const EntityId aliased = named.empty() ? seenByAlias(world, name, viewer) : EntityId()) {
        return {aliased};
    }
    return named;
}

bool isOnlyOneCalled(const World& world, std::string_view name, EntityId entity, EntityId viewer) {
    if (const EntityId byId = seenById(world, name, viewer)) {
        return byId == entity;
    }
    return !firstInSight(
        world, name, viewer, [&](EntityId other) { return other != entity; }, true);
}

}  // namespace satchel::core
