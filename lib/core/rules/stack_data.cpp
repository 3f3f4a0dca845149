#include "rules/stack_data.hpp"

#include <utility>

#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "rules/stowing.hpp"
#include "rules/take_hooks.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {

bool mayAlter(Act& act, SlotRef slot) {
    return mayTakeFrom(act, slot.container) && (act.world[slot] || mayLeave(act, slot));
}

CopyData dataIn(const World& world, SlotRef slot) {
    return world[world[slot].data].orEmpty();
}

void reviseData(World& world, Spot spot, CopyData data) {
    Stack stack = stackAt(world, spot);
    const DataId revised = world.intern(sealData(world.catalog(), stack.item, std::move(data)));
    if (std::exchange(stack.data, revised) == revised) {
        return;
    }
    if (!spot.lying) {
        world.setSlot(spot.slot, stack);
    }
    if (const EntityId id = stack.entity ? stack.entity : spot.lying) {
        world.update(id, [&](Entity& entity) { (entity.loot ? *entity.loot : entity.item) = stack; });
    }
}

void reviseData(Act& act, Portion copies, CopyData data) {
    World& world = act.world;
    const Stack stack = stackAt(world, copies.spot);
    if (copies.count == stack.count) {
        return reviseData(world, copies.spot, std::move(data));
    }
    const DataId revised = world.intern(sealData(world.catalog(), stack.item, std::move(data)));
    if (revised != stack.data) {
        setApart(act, copies, {stack.item, copies.count, revised, {}});
    }
}

void setApart(Act& act, Portion copies, const Stack& changed) {
    World& world = act.world;
    if (const EntityId pile = copies.spot.lying) {
        world.update(pile, [&](Entity& entity) { entity.loot->count -= copies.count; });
        act.log.trail.left(copies.spot, changed, world[pile].loot->count);
        putOnGround(act, changed, pile);
        return;
    }
    const ContainerId origin = copies.spot.slot.container;
    const EntityId owner = world[origin].owner;
    const Shared<Storage> storage = world[owner].storage;
    lift(act, copies.spot.slot, copies.count);
    act.log.trail.became(changed);
    int left = changed.count - (world[origin].isWorn() ? 0 : stow(act, changed, Containers(origin)).count);
    if (left > 0) {
        left -= stow(act, changed.withCount(left), Containers(storage->pickup), {.skipped = origin}).count;
    }
    if (left > 0) {
        // Copies dropped beside a place would land outside that place, so they fall beside the actor.
        const bool fallsAtActor = world[owner].traits().place && world.exists(act.onBehalfOf);
        const EntityId pile =
            putOnGround(act, changed.withCount(left), fallsAtActor ? act.onBehalfOf : owner);
        act.emit(owner, changed, {.type = Event::Type::dropped, .count = left});
        noteTaking(act, changed.withCount(left), origin, Spot{.lying = pile});
    }
}

}  // namespace satchel::core
