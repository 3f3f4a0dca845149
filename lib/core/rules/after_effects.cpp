#include "rules/after_effects.hpp"

#include "rules/health.hpp"
#include "rules/stats.hpp"
#include "rules/timers.hpp"

namespace satchel::core {
namespace {

InHand nowInHand(const World& world, EntityId entity) {
    const auto slot = slotInHand(world, entity);
    if (!slot || !world[*slot]) {
        return {};
    }
    return {world[*slot].item, slot->container, world[slot->container].state.selected};
}

/// The outcome of a trial that moves gear depends on the wearer's health only if a hook might run. Not
/// updating health saves each such trial a pass over all the gear.
bool mayHealthMatter(const Act& act, EntityId entity) {
    return !act.mayStopWhenSure() || !act.isActor(entity) || act.log.hasRunHooks ||
           !act.log.triggers.empty() || act.world[entity].traits().hasHook(Hook::death);
}

void settleEntity(Act& act, EntityId entity, bool skipsHealth = false) {
    World& world = act.world;
    if (const InHand inHand = nowInHand(world, entity); inHand != world[entity].inHand) {
        const ItemId left = world[entity].inHand.item;
        world.update(entity, [&](Entity& holder) { holder.inHand = inHand; });
        if (left && world[left].held) {
            endBuffs(world, entity, [&](const std::string& stat, const Buff& buff) {
                return buff.source.starts_with("use:") && contains(world[left].held->clears, stat);
            });
        }
    }
    if (world[entity].health && !skipsHealth) {
        setHealth(act, entity, world[entity].health->current);
    }
}

/// The entity whose hand or stats this edit may have changed.
EntityId unsettledBy(const World& world, const Edit& edit) {
    ContainerId container;
    if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
        container = slot->slot.container;
    } else if (const auto* state = std::get_if<ContainerStateEdit>(&edit)) {
        container = state->container;
    } else if (const auto* whole = std::get_if<ContainerEdit>(&edit)) {
        container = whole->container;
    } else if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
        return world.exists(entity->entity) ? entity->entity : EntityId();
    }
    const bool matters =
        world.exists(container) && (world[container].isWorn() || world[container].hasSelection);
    return matters ? world[container].owner : EntityId();
}

}  // namespace

void settle(Act& act, Mark since) {
    const World& world = act.world;
    // Consecutive edits often concern the same wearer. Updating health is costly, and once is enough.
    EntityId lastWithHealth;
    // Iterate by index, because settling also writes, which may reallocate the journal.
    for (std::size_t index = 0, count = world.editsSince(since).size(); index < count; ++index) {
        const Edit& edit = world.editsSince(since)[index];
        const auto* globals = std::get_if<Globals>(&edit);
        if (globals != nullptr && globals->retired != world.globals().retired) {
            for (const EntityId entity : world.indexedById(IndexKind::geared)) {
                settleEntity(act, entity);
            }
        } else if (const EntityId entity = unsettledBy(world, edit); entity && entity != lastWithHealth) {
            const bool skipsHealth = std::holds_alternative<SlotEdit>(edit) && !mayHealthMatter(act, entity);
            lastWithHealth = world[entity].health && !skipsHealth ? entity : lastWithHealth;
            settleEntity(act, entity, skipsHealth);
        }
    }
}

}  // namespace satchel::core
