#include "rules/looting.hpp"

#include "base/numbers.hpp"
#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "rules/weight.hpp"

namespace satchel::core {
namespace {

double dot(const Point& left, const Point& right) {
    return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

Point minus(const Point& left, const Point& right) {
    return {left[0] - right[0], left[1] - right[1], left[2] - right[2]};
}

double distanceBetween(const Point& one, const Point& other) {
    return roundToMillionths(std::sqrt(dot(minus(one, other), minus(one, other))));
}

double distanceToPath(const Point& point, const Point& start, const Point& end) {
    const Point path = minus(end, start);
    const double along =
        dot(path, path) == 0 ? 0 : std::clamp(dot(minus(point, start), path) / dot(path, path), 0.0, 1.0);
    return distanceBetween(
        point, {start[0] + path[0] * along, start[1] + path[1] * along, start[2] + path[2] * along});
}

std::vector<EntityId> lootAlong(const World& world, EntityId walker, const Point& end) {
    const Entity& self = world[walker];
    const Point start = self.position;
    const double radius = self.traits().character.value_or(Character{}).pickupRadius;
    const double margin = radius + 1e-6;
    std::vector<EntityId> piles;
    world.forEachIndexed(IndexKind::loot, {self.at.index(), std::min(start[0], end[0]) - margin},
                         {self.at.index(), std::max(start[0], end[0]) + margin}, [&](EntityId pile) {
                             const Point& point = world[pile].position;
                             const bool isLeftBehind = distanceBetween(point, start) <= radius &&
                                                       distanceBetween(point, end) > radius;
                             if (pile != walker && *world[pile].loot &&
                                 distanceToPath(point, start, end) <= radius && !isLeftBehind) {
                                 piles.push_back(pile);
                             }
                         });
    world.sortById(piles);
    std::stable_sort(piles.begin(), piles.end(), [&](EntityId left, EntityId right) {
        return distanceBetween(world[left].position, start) < distanceBetween(world[right].position, start);
    });
    return piles;
}

void shrinkPile(Act& act, EntityId pile, int taken) {
    World& world = act.world;
    const bool isSpent = taken == world[pile].loot->count;
    if (isSpent && !world[pile].traits().hasHook(Hook::take)) {
        removeEntity(act, pile);
        return;
    }
    world.update(pile, [&](Entity& entity) { entity.loot->count -= taken; });
    if (isSpent) {
        act.log.spentLoot.push_back(world[pile].id);
    }
}

/// Stows what lies on the ground, and does all that follows from the copies that fitted.
Stowed pickUp(Act& act, EntityId entity, const Stack& stack) {
    if (stack.entity) {
        rememberSpawn(act.world, entity);
    }
    act.log.trail.left({.lying = entity}, stack, true);
    const Stowed stowed = stow(act, stack, Containers(act.self().containers().pickup));
    if (stowed.count == 0) {
        act.log.trail.arrived({.lying = entity}, stack);
    } else {
        act.emit(act.actor(), stack, {.type = Event::Type::pickedUp, .count = stowed.count});
        act.trigger(entity, Hook::take, stack.item, {stowed.slot});
        if (!stack.entity) {
            shrinkPile(act, entity, stowed.count);
        }
    }
    return stowed;
}

}  // namespace

void rememberSpawn(World& world, EntityId entity) {
    if (!world[entity].spawn) {
        const Spawn spawn{world[entity].at ? world[world[entity].at].id : "", world[entity].position};
        world.update(entity, [&](Entity& moved) { moved.spawn = Shared(spawn); });
    }
}

bool dropStack(Act& act, SlotRef from, std::optional<int> count) {
    const Stack stack = act.world[from];
    if (!mayLeave(act, from)) {
        return false;
    }
    if (!passesQuestRule(act, stack, "dropped")) {
        return false;
    }
    if (count > stack.count) {
        return refuseShortStack(act, stack, *count);
    }
    if (!mayLeave(act, from, Filter::When::drop)) {
        return false;
    }
    const EntityId beside = outermostHolder(act.world, act.actor());
    const Stack dropped = lift(act, from, count.value_or(stack.count));
    const EntityId lying = putOnGround(act, dropped, beside);
    act.outcome.count = dropped.count;
    act.outcome.newEntity = act.world[lying].id;
    act.emit(act.actor(), dropped, {.type = Event::Type::dropped, .count = dropped.count});
    act.trigger(lying, Hook::drop, dropped.item, {.lying = lying});
    return true;
}

bool destroyLyingCopy(Act& act, EntityId lying) {
    const Stack stack = act.world[lying].loot.value_or(act.world[lying].item);
    if (!isExpendable(act.world, stack, false)) {
        return refuseNotEmpty(act, stack);
    }
    act.log.trail.left({.lying = lying}, stack, true);
    act.log.trail.arrived({}, stack);
    if (stack.entity) {
        eraseEntity(act.world, lying);
    } else {
        shrinkPile(act, lying, 1);
    }
    act.outcome.count = 1;
    return true;
}

bool takeEntity(Act& act, EntityId entity, std::optional<int> count, Extent extent) {
    const World& world = act.world;
    if (!mayReach(act, entity)) {
        return false;
    }
    if (world[entity].heldIn) {
        return takeStack(act, slotOf(world, entity), count, extent);
    }
    const Stack lying = world[entity].loot.value_or(world[entity].item);
    if (!lying) {
        return act.refuse(Code::notPortable, "{} cannot be carried", entity);
    }
    if (isInPlace(world, act.actor(), entity)) {
        return refuseCycle(act, lying);
    }
    const int asked = count.value_or(lying.count);
    const bool isAllOrNothing = isExact(world, extent, Containers(act.self().containers().pickup));
    if (asked > lying.count && isAllOrNothing) {
        return act.refuse(Code::missingItems, "needs {} {}, but only {} lie there", asked, lying,
                          lying.count);
    }
    const Stack wanted = lying.withCount(std::min(asked, lying.count));
    const Stowed stowed = pickUp(act, entity, wanted);
    if (stowed.count == 0 || (stowed.count < wanted.count && isAllOrNothing)) {
        return refuseStowing(act, stowed, wanted);
    }
    act.outcome.count = stowed.count;
    act.outcome.remainder = asked - stowed.count;
    return true;
}

bool takeStack(Act& act, SlotRef from, std::optional<int> count, Extent extent) {
    const Stack stack = act.world[from];
    if (stack && act.world[from.container].owner == act.actor()) {
        return act.refuse(Code::sameInventory, "you have {} already", stack);
    }
    const Containers pickup(act.self().containers().pickup);
    if (!carry(act, from, count.value_or(stack.count), pickup, isExact(act.world, extent, pickup))) {
        return false;
    }
    act.emit(act.actor(), stack, {.type = Event::Type::pickedUp, .count = act.outcome.count});
    return true;
}

bool putStack(Act& act, SlotRef from, EntityId holder, const Containers& into, std::optional<int> count,
              Extent extent) {
    if (!mayReach(act, holder)) {
        return false;
    }
    if (into.empty() && act.world[from]) {
        return act.refuse(Code::noSpace, "{} cannot hold anything", holder);
    }
    return carry(act, from, count.value_or(act.world[from].count), into, isExact(act.world, extent, into));
}

bool walkTo(Act& act, const Point& end) {
    World& world = act.world;
    if (act.self().heldIn) {
        return act.refuse(Code::noEffect, "{} is being carried, and cannot walk", act.actor());
    }
    const std::vector<EntityId> piles = lootAlong(world, act.actor(), end);
    if (act.self().position != end) {
        rememberSpawn(world, act.actor());
        world.update(act.actor(), [&](Entity& walker) { walker.position = end; });
    }
    for (const EntityId pile : piles) {
        pickUp(act, pile, Stack(*world[pile].loot));
    }
    act.outcome.gridStack.reset();
    act.outcome.newEntity.clear();
    return true;
}

}  // namespace satchel::core
