#include "rules/picking_up.hpp"

#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "rules/set_aside_rescue.hpp"

namespace satchel::core {
namespace {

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

}  // namespace

Stowed pickUp(Act& act, EntityId entity, const Stack& stack) {
    if (stack.entity) {
        rememberSpawn(act.world, entity);
    }
    act.log.trail.left({.lying = entity}, stack, 0);
    std::vector<Portion> arrivals;
    const bool isHooked = act.world[entity].traits().hasHook(Hook::take);
    const Stowed stowed = stow(act, stack, Containers(act.self().containers().pickup),
                               {.arrivals = isHooked ? &arrivals : nullptr});
    if (stowed.count == 0) {
        act.log.trail.arrived({.lying = entity}, stack);
    } else {
        act.emit(act.actor(), stack, {.type = Event::Type::pickedUp, .count = stowed.count});
        act.trigger(entity, Hook::take, stack.item, arrivals);
        if (!stack.entity) {
            shrinkPile(act, entity, stowed.count);
        }
    }
    return stowed;
}

bool destroyLyingCopy(Act& act, EntityId lying) {
    const Stack stack = act.world[lying].asStack();
    if (!isExpendable(act.world, stack, false)) {
        return refuseNotEmpty(act, stack);
    }
    act.log.trail.left({.lying = lying}, stack.withCount(1), stack.count - 1);
    act.log.trail.arrived({}, stack.withCount(1));
    act.accountFor(stack.withCount(1), -1);
    rescueDormantGems(act, stack.withCount(1));
    if (stack.entity) {
        eraseEntity(act, lying);
    } else {
        shrinkPile(act, lying, 1);
    }
    act.outcome.count = 1;
    return true;
}

void rememberSpawn(World& world, EntityId entity) {
    if (!world[entity].spawn) {
        const Entity& standing = world[outermostHolder(world, entity)];
        const Spawn spawn{standing.at ? world[standing.at].id : "", standing.position};
        world.update(entity, [&](Entity& moved) { moved.spawn = Shared(spawn); });
    }
}

}  // namespace satchel::core
