#include "rules/take_hooks.hpp"

#include "rules/reach.hpp"

namespace satchel::core {

bool noteTaking(Act& act, const Stack& stack, ContainerId origin, EntityId receiver,
                std::span<const Portion> copies) {
    const World& world = act.world;
    if (!origin || !hasTakeHook(world, stack, origin) || !act.actorIfAny()) {
        return false;
    }
    const EntityId actor = act.actor();
    const EntityId giver = world[origin].owner;
    if (giver == actor || giver == receiver) {
        return false;
    }
    const bool cameToActor =
        receiver == actor || (receiver && isWithin(world, receiver, actor) && !isWithin(world, giver, actor));
    // Any other step by an author or a hook only arranges the scene, and does not count as taking.
    const EntityId taker = cameToActor || act.isBound ? actor : act.onBehalfOf;
    if (!world.exists(taker) || taker == giver) {
        return false;
    }
    const auto trigger = [&](EntityId entity) {
        if (!world[entity].traits().hasHook(Hook::take)) {
            return false;
        }
        act.trigger(entity, Hook::take, stack.item, copies);
        act.log.triggers.back().actor = world[taker].id;
        return true;
    };
    // An entity in the taker's own bag was already taken earlier.
    const bool isOwnSetOff =
        stack.entity && (cameToActor || !isWithin(world, giver, taker)) && trigger(stack.entity);
    trigger(giver);
    return isOwnSetOff;
}

bool noteTaking(Act& act, const Stack& stack, ContainerId origin, Spot destination) {
    const Portion copies{destination, stack.count};
    const ContainerId container = destination.slot.container;
    return noteTaking(act, stack, origin, container ? act.world[container].owner : EntityId(), {&copies, 1});
}

}  // namespace satchel::core
