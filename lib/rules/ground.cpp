#include "rules/ground.hpp"

#include "rules/access.hpp"
#include "rules/build.hpp"
#include "rules/placement.hpp"

namespace satchel::core {

std::string nextEntityId(World& world, std::string_view prefix) {
    Globals globals = world.globals();
    std::string id;
    while (id.empty() || world.findEntity(id)) {
        const std::string suffix = '-' + std::to_string(globals.nextEntityNumber++);
        id = std::string(prefix.substr(0, limits::idLength - suffix.size())) + suffix;
    }
    world.setGlobals(std::move(globals));
    return id;
}

EntityId layDown(Act& act, const Stack& stack, EntityId beside) {
    World& world = act.world;
    if (!stack.entity && world[stack.item].entity) {
        const EntityId first = layDown(act, bringToLife(act, stack), beside);
        for (int copy = 1; copy < stack.count; ++copy) {
            layDown(act, bringToLife(act, stack), beside);
        }
        return first;
    }
    const Entity& ground = world[outermostHolder(world, beside)];
    const EntityId at = ground.at;
    const Point position = ground.position;
    if (stack.entity) {
        world.update(stack.entity, [&](Entity& entity) {
            entity.at = at;
            entity.position = position;
            entity.item = stack;
        });
        return stack.entity;
    }
    Entity pile;
    pile.id = nextEntityId(world, "loot");
    pile.at = at;
    pile.position = position;
    pile.loot = stack;
    pile.isMade = true;
    return world.create(std::move(pile));
}

void spill(Act& act, SlotRef slot) {
    const EntityId lying =
        layDown(act, lift(act, slot, act.world[slot].count), act.world[slot.container].owner);
    if (act.outcome.newEntity.empty()) {
        act.outcome.newEntity = act.world[lying].id;
    }
}

bool holdsAnything(const World& world, EntityId entity) {
    const Order& containers = world[entity].containers().all;
    const auto hasStacks = [&](ContainerId container) { return world[container].stackCount() > 0; };
    return std::any_of(containers.begin(), containers.end(), hasStacks) ||
           (world[entity].traits().place &&
            !world.indexedById(IndexKind::place, IndexKey::of(entity)).empty());
}

bool isExpendable(const World& world, const Stack& stack, bool sparesGems) {
    const bool hasGems = stack.data && !world[stack.data]->sockets.empty();
    return !(sparesGems && hasGems) && !(stack.entity && holdsAnything(world, stack.entity));
}

bool refuseNotEmpty(Act& act, const Stack& stack) {
    return act.refuse(Code::notEmpty, "{} holds something that would be lost; {} it first", stack,
                      isExpendable(act.world, stack, false) ? "unsocket" : "empty");
}

bool destroyCopies(Act& act, SlotRef slot, int count, bool sparesGems) {
    if (!mayLeave(act, slot)) {
        return false;
    }
    if (!isExpendable(act.world, act.world[slot], sparesGems)) {
        return refuseNotEmpty(act, act.world[slot]);
    }
    if (const Stack lifted = lift(act, slot, count); lifted.entity) {
        eraseEntity(act.world, lifted.entity);
    }
    return true;
}

SlotRef slotOf(const World& world, EntityId entity) {
    const ContainerId container = world[entity].heldIn;
    const auto isIt = [&](int /*index*/, const Stack& stack) { return stack.entity == entity; };
    return {container, *world.findStack(container, isIt)};
}

void eraseEntity(World& world, EntityId entity) {
    const Shared<Storage> storage = world[entity].storage;
    for (const ContainerId container : storage.orEmpty().all) {
        world.replace(container, {});
    }
    world.replace(entity, {});
}

void removeEntity(Act& act, EntityId entity) {
    World& world = act.world;
    const Shared<Storage> storage = world[entity].storage;
    for (const ContainerId container : storage.orEmpty().all) {
        for (const int index : world[container].filledSlots()) {
            spill(act, {container, index});
        }
    }
    if (world[entity].traits().place) {
        const EntityId outside = placeOf(world, entity);
        for (const EntityId occupant : world.indexedById(IndexKind::place, IndexKey::of(entity))) {
            world.update(occupant, [&](Entity& moved) { moved.at = outside; });
        }
    }
    if (world[entity].heldIn) {
        lift(act, slotOf(world, entity), 1);
    }
    eraseEntity(world, entity);
}

}  // namespace satchel::core
