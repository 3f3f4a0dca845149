#pragma once

#include "rules/act.hpp"

// Weight and nesting: what a stack means for a container and for all that carry it.

namespace satchel::core {

/// One copy in this container, with what it holds if it is an entity.
inline TotalWeight weightOfCopy(const World& world, const Container& container, const Stack& stack) {
    return world.bulkIn(container, stack.item).weight + (stack.entity ? world.weightHeldBy(stack.entity) : 0);
}

/// The container that holds this one's owner, if that is carried.
inline ContainerId outerContainer(const World& world, ContainerId container) {
    return world[world[container].owner].heldIn;
}

/// Calls `visit(load)` for each that what is in this container counts towards.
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

/// What this load, alone, may still gain in this act.
TotalWeight spareWeight(const Act& act, Load load);
/// Call before weight leaves a container: it may then get back as much, even if that is over its limit.
void noteOverweight(Act& act, ContainerId container);

/// Whether the stack is an entity that holds this container. Throws the error `limit` if it would lie too
/// deep.
bool wouldHoldItself(const World& world, const Stack& stack, ContainerId container);

}  // namespace satchel::core
