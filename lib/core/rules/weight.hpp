#pragma once

#include "rules/act.hpp"

// Weight and nesting: how a stack affects its container and everything that carries that container.

namespace satchel::core {

/// The weight of one copy in this container, including its contents if the copy is an entity.
inline TotalWeight weightOfCopy(const World& world, const Container& container, const Stack& stack) {
    return world.bulkIn(container, stack.item).weight + (stack.entity ? world.weightHeldBy(stack.entity) : 0);
}

/// The container that holds this container's owner, if the owner is carried.
inline ContainerId outerContainer(const World& world, ContainerId container) {
    return world[world[container].owner].heldIn;
}

/// Calls `visit(load)` for each load towards which this container's contents count.
template <class Visit>
void forEachLoadAround(const World& world, ContainerId container, Visit visit) {
    while (container) {
        const Entity& owner = world[world[container].owner];
        visit(Load{container});
        if (owner.profile && owner.profile->maxWeight) {
            visit(Load{owner.containers().all.front(), true});
        }
        container = owner.heldIn;
    }
}

inline TotalWeight weightOf(const World& world, Load load) {
    return load.isWhole ? world.weightHeldBy(world[load.container].owner) : world.weightOf(load.container);
}

inline Weight limitOf(const World& world, Load load) {
    const Container& container = world[load.container];
    return load.isWhole ? *world[container.owner].profile->maxWeight : container.rules->maxWeight;
}

/// How much weight this load may still gain in this act, ignoring the loads around it.
TotalWeight spareWeight(const Act& act, Load load);
/// Call this before weight leaves a container. The container may then regain that weight in the same act,
/// even if it ends up over its limit.
void noteOverweight(Act& act, ContainerId container);

/// Whether the stack is an entity that holds this container. Throws the error `limit` if the stack would be
/// nested too deeply.
bool wouldHoldItself(const World& world, const Stack& stack, ContainerId container);

}  // namespace satchel::core
