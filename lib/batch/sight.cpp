#include "batch/sight.hpp"

#include "rules/prices.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

void Sight::fill(const CensusOfTasks& census, const World& world, EntityId player) {
    stacks.clear();
    things.clear();
    if (!player) {
        return;
    }
    const auto add = [&](const Stack& stack, Where where) {
        stacks.push_back({census.kindOf(world, stack), where, stack.count, stack.entity});
    };
    const auto addAll = [&](ContainerId container, Where where) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) { add(stack, where); });
    };
    for (const ContainerId container : world[player].containers().all) {
        addAll(container, world[container].isWorn() ? Where::worn : Where::carried);
    }
    listThingsInView(world, player, things);
    if (const EntityId place = placeOf(world, player)) {
        things.push_back(place);
    }
    for (const EntityId id : things) {
        const Entity& thing = world[id];
        if (const Stack lying = thing.loot.value_or(thing.item); lying && !thing.heldIn) {
            add(lying, Where::elsewhere);
        }
        for (const ContainerId container : thing.containers().all) {
            if (barrierTo(world, player, container, Sense::sight) == Code::none) {
                addAll(container, Where::elsewhere);
            }
        }
        if (thing.isOpenForTrade()) {
            std::ranges::for_each(waresOf(world, id), [&](const Ware& ware) {
                add(ware.isEndless() ? ware.stack.withCount(1) : ware.stack, Where::onSale);
            });
        }
    }
}

}  // namespace satchel::core
