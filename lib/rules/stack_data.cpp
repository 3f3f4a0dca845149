#include "rules/stack_data.hpp"

#include <utility>

#include "rules/placement.hpp"
#include "rules/reach.hpp"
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

}  // namespace satchel::core
