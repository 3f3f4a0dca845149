#include "rules/things.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "rules/looting.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "rules/using.hpp"

namespace satchel::core {
namespace {

bool refuseNoExit(Act& act, const Place& place, std::string_view name) {
    Words exits;
    for (const auto& exit : place.exits) {
        exits.push_back(exit.first);
    }
    return act.refuse(Code::noExit, "no exit leads {} from here; {}", cite(name),
                      exits.empty() ? "there are none" : "go " + listInProse(exits, "or"));
}

bool refuseLocked(Act& act, EntityId entity) {
    const Words& tags = act.world[entity].lock->accepts;
    return act.refuse(Code::locked, "{} is locked; use {} on it first", entity,
                      tags.empty() ? "any item" : "an item tagged " + listInProse(tags, "and"));
}

bool isLiving(Act& act, EntityId entity) {
    return act.world[entity].isAlive() ||
           act.refuse(Code::noEffect, "{} is {}", entity,
                      act.world[entity].isDead() ? "dead already" : "not alive");
}

}  // namespace

bool setOpen(Act& act, EntityId entity, bool isOpen) {
    if (!mayReach(act, entity)) {
        return false;
    }
    const Entity& thing = act.world[entity];
    if (!thing.lid) {
        return act.refuse(Code::noEffect, "{} does not open or close{}", entity,
                          thing.isLocked() ? "; it is a lock, so use its key on it" : "");
    }
    if (thing.lid->open == isOpen) {
        return act.refuse(Code::noChange, "{} is {} already", entity, isOpen ? "open" : "closed");
    }
    if (isOpen && thing.isLocked()) {
        return refuseLocked(act, entity);
    }
    act.world.update(entity, [&](Entity& lidded) { lidded.lid->open = isOpen; });
    act.emit(entity, {.type = isOpen ? Event::Type::opened : Event::Type::closed});
    act.trigger(entity, isOpen ? Hook::open : Hook::close);
    return true;
}

const Exit* findExit(const World& world, EntityId place, std::string_view name) {
    if (!place) {
        return nullptr;
    }
    const auto& exits = world[place].traits().place.orEmpty().exits;
    const auto findBy = [&](auto isIt) {
        const auto found = std::find_if(exits.begin(), exits.end(), isIt);
        return found == exits.end() ? nullptr : &found->second;
    };
    const Exit* named = findBy([&](const auto& exit) { return foldCase(exit.first) == name; });
    return named != nullptr ? named : findBy([&](const auto& exit) {
        const EntityId beyond = world.findEntity(exit.second.to);
        return beyond && (exit.second.to == name || foldCase(nameOf(world, beyond)) == name);
    });
}

bool goThrough(Act& act, std::string_view name) {
    World& world = act.world;
    const EntityId here = act.self().at;
    const Shared<Place> place = here ? world[here].traits().place : Shared<Place>();
    const Exit* exit = findExit(world, here, name);
    const EntityId beyond = exit != nullptr ? world.findEntity(exit->to) : EntityId();
    if (!beyond || !world[beyond].traits().place) {
        return refuseNoExit(act, place.orEmpty(), name);
    }
    if (const EntityId door = world.findEntity(exit->door); door && world[door].isLocked()) {
        return refuseLocked(act, door);
    } else if (door && world[door].isClosed()) {
        return act.refuse(Code::closed, "{} is closed; open it first", door);
    }
    if (isInPlace(world, beyond, act.actor())) {
        return act.refuse(Code::cycle, "{} would be inside itself", act.actor());
    }
    rememberSpawn(world, act.actor());
    world.update(act.actor(), [&](Entity& traveller) { traveller.at = beyond; });
    return true;
}

bool hitEntity(Act& act, EntityId entity) {
    if (!mayReach(act, entity) || !isLiving(act, entity)) {
        return false;
    }
    if (act.isBound && entity == act.actor()) {
        return act.refuse(Code::noEffect, "you cannot hit yourself");
    }
    constexpr std::string_view damageStat = "damage";
    const double damage = hasStat(act.world, act.actor(), damageStat)
                              ? std::max(statValue(act.world, act.actor(), damageStat), 0.0)
                              : 1;
    act.emit(entity, {.type = Event::Type::hit, .by = act.self().id, .amount = damage});
    act.trigger(entity, Hook::hit);
    return damageEntity(act, entity, damage);
}

bool damageEntity(Act& act, EntityId entity, double amount) {
    if (!isLiving(act, entity)) {
        return false;
    }
    setHealth(act, entity, roundToMillionths(act.world[entity].health->current - amount));
    return true;
}

bool healEntity(Act& act, EntityId entity, double amount) {
    if (!act.world[entity].health) {
        return act.refuse(Code::noEffect, "{} has no health", entity);
    }
    if (maximumHealth(act.world, entity) == 0) {
        return act.refuse(Code::noEffect, "{} cannot be healed while its maxHealth is 0", entity);
    }
    heal(act, entity, amount);
    return true;
}

bool payEntity(Act& act, EntityId entity, std::int64_t amount) {
    const std::optional<Wallet>& wallet = act.world[entity].wallet;
    if (!wallet) {
        return act.refuse(Code::walletLimit, "{} has no wallet", entity);
    }
    if (!walletCanTake(wallet, amount)) {
        return amount < 0 ? act.refuse(Code::walletLimit, "needs {} coins, has {}", -amount, wallet->coins)
                          : act.refuse(Code::walletLimit, "the wallet holds {} coins, and at most {}",
                                       wallet->coins, wallet->max);
    }
    if (amount != 0) {
        act.world.update(entity, [&](Entity& paid) { paid.wallet->coins += amount; });
    }
    return true;
}

}  // namespace satchel::core
