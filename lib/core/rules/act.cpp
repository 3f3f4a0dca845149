#include "rules/act.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

void Act::failWithoutActor() {
    fail(Code::unknownEntity,
         "there is no actor: the scene needs an entity to be its player, or the step needs `as`");
}

void Act::emit(EntityId entity, Event event) {
    if (log.playing != Playing::real) {
        return;
    }
    event.entity = world[entity].id;
    if (log.viewer) {
        const auto isInSight = [&](EntityId other) {
            return world.exists(log.viewer) && other && perceives(world, log.viewer, other, Sense::sight);
        };
        event.isSeen = isInSight(entity);
        event.isAgentSeen = isInSight(actorIfAny());
    }
    log.events.push_back(std::move(event));
}

void Act::emit(EntityId entity, const Stack& stack, Event event) {
    event.item = stack.item;
    event.isItemUnidentified = isUnidentified(world, stack);
    emit(entity, std::move(event));
}

HookSteps stepsOf(const Profile& profile, Hook hook) {
    HookSteps steps;
    const auto append = [&](const Hooks& hooks) {
        if (const auto found = hooks.find(hook); found != hooks.end()) {
            steps.insert(steps.end(), found->second.begin(), found->second.end());
        }
    };
    for (const Shared<ComponentDef>& component : profile.components) {
        append(component->hooks);
    }
    append(profile.hooks);
    return steps;
}

void Act::trigger(EntityId entity, Hook hook, ItemId item, std::span<const Portion> copies) {
    if (world[entity].traits().hasHook(hook)) {
        log.triggers.push_back(
            {world[entity].id, stepsOf(world[entity].traits(), hook), item, log.trail.track(copies)});
    }
}

void Act::trigger(EntityId entity, ItemHook hook, ItemId item, Portion copies) {
    if (const auto found = world[item].hooks.find(hook); found != world[item].hooks.end()) {
        log.triggers.push_back({world[entity].id, found->second, item, log.trail.track({&copies, 1})});
    }
}

void Act::noteReveal(const Stack& stack) {
    log.hasRevealed = log.hasRevealed || (stack && isUnidentified(world, stack));
}

void Act::rollBackTo(const Savepoint& savepoint) {
    world.rollBackTo(savepoint.mark);
    log.events.resize(savepoint.events);
    log.triggers.resize(savepoint.triggers);
    log.spentLoot.resize(savepoint.spentLoot);
    log.trail.cutTo(savepoint.trail);
    log.accounts.resize(savepoint.accounts);
}

std::string Act::inWords(const Stack& stack) const {
    return nameOf(world, stack);
}

std::string Act::inWords(ItemId item) const {
    return world[item].displayName;
}

std::string Act::inWords(EntityId entity) const {
    const bool isHidden =
        log.viewer && !(world.exists(log.viewer) && perceives(world, log.viewer, entity, Sense::sight));
    return isHidden ? "something" : nameOf(world, entity);
}

std::string Act::inWords(ContainerId container) const {
    const Container& named = world[container];
    if (named.owner == (log.viewer ? log.viewer : actor_)) {
        return "your " + named.name;
    }
    return named.name == inventoryName ? inWords(named.owner) : inWords(named.owner) + "'s " + named.name;
}

std::string Act::inWords(SlotRef slot) const {
    const Container& container = world[slot.container];
    if (container.isGrid() && !container[slot.index]) {
        const Cell cell = container.grid().cellOf(slot.index);
        return formatted("cell {},{} of {}", cell.x, cell.y, inWords(slot.container));
    }
    return formatted("slot {} of {}", container.slotName(slot.index), inWords(slot.container));
}

std::string Act::inWords(double number) {
    return formatNumber(number);
}

}  // namespace satchel::core
