#include "rules/reach.hpp"

#include "model/display_names.hpp"
#include "rules/namesake_search.hpp"

namespace satchel::core {
namespace {

bool isDoorOf(const World& world, EntityId place, const Entity& door) {
    return place && world[place].traits().place.orEmpty().doors.contains(door.id);
}

bool keepsToItself(const Entity& owner, bool isEquipment, Sense sense) {
    const bool isCharacter = owner.traits().character.has_value();
    if (owner.isOpenForTrade() && !isEquipment) {
        return true;
    }
    if (owner.isDead() || !(isCharacter || owner.health)) {
        return false;
    }
    if (isEquipment) {
        return isCharacter || sense == Sense::touch;
    }
    return !owner.holder;
}

Code barrierAt(const World& world, EntityId actor, EntityId ownerId, bool isEquipment, Sense sense) {
    if (ownerId == actor) {
        return Code::none;
    }
    const Entity& owner = world[ownerId];
    const bool liesBeside = !owner.heldIn && !world[actor].heldIn && owner.at == world[actor].at;
    if (!liesBeside && !perceives(world, actor, ownerId, sense)) {
        return Code::notHere;
    }
    if (keepsToItself(owner, isEquipment, sense)) {
        return Code::notYours;
    }
    if (isEquipment || (sense == Sense::sight && owner.showsContentsWhenShut())) {
        return Code::none;
    }
    if (owner.isLocked()) {
        return Code::locked;
    }
    return owner.isClosed() ? Code::closed : Code::none;
}

bool passesBarrier(Act& act, Code barrier, EntityId owner) {
    switch (barrier) {
        case Code::none:
            return true;
        case Code::notYours:
            return act.refuse(Code::notYours, "{} keeps that to itself; {}", owner,
                              act.world[owner].isOpenForTrade()
                                  ? "buy from it, or sell to it"
                                  : "only a holder or a corpse can be searched");
        case Code::locked:
            return act.refuse(Code::locked, "{} is locked; use a key on it first", owner);
        case Code::closed:
            return act.refuse(Code::closed, "{} is closed; open it first", owner);
        default:
            return act.refuse(Code::notHere, "{} is out of reach", owner);
    }
}

/// The first exit to a place that has this id or this name.
const Exit* findExitTo(const World& world, const Place& here, std::string_view name) {
    const std::string* first = nullptr;
    const auto consider = [&](EntityId beyond) {
        if (!beyond || (world[beyond].id != name && world[beyond].id != world.idForAlias(name) &&
                        foldCase(nameOf(world, beyond)) != name)) {
            return;
        }
        const auto way = here.exitByDestination.find(world[beyond].id);
        if (way != here.exitByDestination.end() && (first == nullptr || way->second < *first)) {
            first = &way->second;
        }
    };
    consider(world.findEntity(name));
    consider(world.findEntity(world.idForAlias(name)));
    findAmongEither(
        world, name, here.exitByDestination, [](const auto& way) -> const std::string& { return way.first; },
        [&](EntityId beyond) {
            consider(beyond);
            return false;
        },
        consider);
    return first != nullptr ? &here.exits.at(*first) : nullptr;
}

void addDoorsThatLieElsewhere(const World& world, EntityId actor, EntityId place,
                              std::vector<EntityId>& things) {
    if (!place) {
        return;
    }
    for (const std::string& id : world[place].traits().place.orEmpty().doors) {
        const EntityId door = world.findEntity(id);
        if (door && door != place && door != actor && !world[door].heldIn && world[door].at != place) {
            things.push_back(door);
        }
    }
}

void listCarriedInView(const World& world, EntityId actor, EntityId holder, std::vector<EntityId>& things) {
    for (const ContainerId container : world[holder].containers().all) {
        if (!world[container].holdsEntities() ||
            barrierTo(world, actor, container, Sense::sight) != Code::none) {
            continue;
        }
        for (const Stack& stack : world[container].slotsInUse()) {
            if (stack.entity && stack.entity != actor) {
                things.push_back(stack.entity);
                listCarriedInView(world, actor, stack.entity, things);
            }
        }
    }
}

}  // namespace

EntityId outermostHolder(const World& world, EntityId entity) {
    while (world[entity].heldIn) {
        entity = world[world[entity].heldIn].owner;
    }
    return entity;
}

bool isWithin(const World& world, EntityId inner, EntityId outer) {
    while (inner != outer && world[inner].heldIn) {
        inner = world[world[inner].heldIn].owner;
    }
    return inner == outer;
}

bool isInPlace(const World& world, EntityId place, EntityId outer) {
    while (place && place != outer) {
        place = world[place].heldIn ? world[world[place].heldIn].owner : world[place].at;
    }
    return static_cast<bool>(place);
}

bool perceives(const World& world, EntityId actor, EntityId entity, Sense sense) {
    if (entity == actor) {
        return true;
    }
    const Entity& thing = world[entity];
    if (thing.heldIn) {
        return barrierTo(world, actor, thing.heldIn, sense) == Code::none;
    }
    const EntityId place = placeOf(world, actor);
    return thing.at == place || entity == place || isDoorOf(world, place, thing);
}

Code barrierTo(const World& world, EntityId actor, ContainerId container, Sense sense) {
    return barrierAt(world, actor, world[container].owner, world[container].isEquipment(), sense);
}

Code barrierToBagsOf(const World& world, EntityId actor, EntityId owner, Sense sense) {
    return barrierAt(world, actor, owner, false, sense);
}

void listThingsInView(const World& world, EntityId actor, std::vector<EntityId>& things, IndexKind byPlace) {
    const EntityId place = placeOf(world, actor);
    things.clear();
    world.forEachIndexed(byPlace, IndexKey::of(place), IndexKey::of(place), [&](EntityId thing) {
        if (thing != actor) {
            things.push_back(thing);
        }
    });
    if (place) {
        addDoorsThatLieElsewhere(world, actor, place, things);
        listCarriedInView(world, actor, place, things);
    }
    for (std::size_t index = 0, count = things.size(); index < count; ++index) {
        if (world[things[index]].storage && !world[things[index]].heldIn) {
            listCarriedInView(world, actor, things[index], things);
        }
    }
    listCarriedInView(world, actor, actor, things);
    world.sortById(things);
}

bool isCrowded(const World& world, EntityId place) {
    constexpr int few = 32;
    int count = 0;
    return static_cast<bool>(world.findIndexed(IndexKind::holders, IndexKey::of(place),
                                               [&](EntityId /*holder*/) { return ++count > few; }));
}

std::vector<EntityId> shopsInView(const World& world, EntityId actor) {
    const EntityId place = placeOf(world, actor);
    std::vector<EntityId> shops;
    if (!isCrowded(world, place)) {
        listThingsInView(world, actor, shops, IndexKind::holders);
    } else {
        shops = world.holderIndex().shopsAround(place);
        addDoorsThatLieElsewhere(world, actor, place, shops);
        std::erase_if(shops, [&](EntityId shop) {
            return shop == actor || shop == place || !perceives(world, actor, shop, Sense::sight);
        });
        world.sortById(shops);
    }
    std::erase_if(shops, [&](EntityId shop) { return !world[shop].isOpenForTrade(); });
    return shops;
}

void listEntitiesWithin(const World& world, EntityId holder, std::vector<EntityId>& entities) {
    for (const ContainerId container : world[holder].containers().all) {
        for (int index = 0; world[container].holdsEntities() && index < world[container].size(); ++index) {
            if (const EntityId held = world[container][index].entity) {
                entities.push_back(held);
                listEntitiesWithin(world, held, entities);
            }
        }
    }
}

bool mayReach(Act& act, EntityId entity, Sense sense) {
    return !act.isBound || perceives(act.world, act.actor(), entity, sense) ||
           act.refuse(Code::notHere, "{} is out of reach", entity);
}

bool mayReach(Act& act, ContainerId container, Sense sense) {
    return !act.isBound || passesBarrier(act, barrierTo(act.world, act.actor(), container, sense),
                                         act.world[container].owner);
}

bool mayReachBagsOf(Act& act, EntityId owner, Sense sense) {
    return !act.isBound || passesBarrier(act, barrierToBagsOf(act.world, act.actor(), owner, sense), owner);
}

bool holderAllows(Act& act, ContainerId container, bool Holder::*flag) {
    if (!mayReach(act, container)) {
        return false;
    }
    const EntityId id = act.world[container].owner;
    const Entity& owner = act.world[id];
    return !owner.holder || *owner.holder.*flag || owner.isDead() ||
           act.refuse(Code::filtered, "nothing can be {} {}",
                      flag == &Holder::canTakeFrom ? "taken from" : "put into", id);
}

bool refuseLocked(Act& act, EntityId entity) {
    const Words& tags = act.world[entity].lock->accepts;
    return act.refuse(Code::locked, "{} is locked; use {} on it first", entity,
                      tags.empty() ? "any item" : "an item tagged " + listInProse(tags, "and"));
}

const Exit* findExit(const World& world, EntityId place, std::string_view name) {
    if (!place) {
        return nullptr;
    }
    const Place& here = world[place].traits().place.orEmpty();
    const auto named = here.exitByFoldedName.find(name);
    return named != here.exitByFoldedName.end() ? &here.exits.at(named->second)
                                                : findExitTo(world, here, name);
}

}  // namespace satchel::core
