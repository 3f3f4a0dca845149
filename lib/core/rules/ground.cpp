#include "rules/ground.hpp"

#include "base/numbers.hpp"
#include "rules/entity_building.hpp"
#include "rules/placement.hpp"
#include "rules/reach.hpp"
#include "rules/set_aside_rescue.hpp"
#include "rules/take_hooks.hpp"

namespace satchel::core {

namespace {

bool hasQuestGem(const World& world, const Shared<CopyData>& data) {
    const std::vector<StackRecord>& gems = data.orEmpty().sockets;
    return std::any_of(gems.begin(), gems.end(), [&](const StackRecord& gem) {
        return world[gem.item].quest || hasQuestGem(world, gem.data);
    });
}

void eraseRecords(Act& act, EntityId entity) {
    World& world = act.world;
    act.accountFor(world[entity].wallet, -1);
    const Shared<Storage> storage = world[entity].storage;
    for (const ContainerId container : storage.orEmpty().all) {
        world.replace(container, {});
    }
    world.replace(entity, {});
}

/// Keeps a spent entity as an empty pile until the step ends, because a hook runs only if its entity exists.
void keepForItsHook(Act& act, const Stack& spent, EntityId beside) {
    const EntityId place = placeOf(act.world, beside);
    act.world.update(spent.entity, [&](Entity& entity) {
        entity.at = place;
        entity.item = {};
        entity.loot = Stack{spent.item, 0, spent.data, {}};
    });
    act.log.spentLoot.push_back(act.world[spent.entity].id);
}

}  // namespace

std::string nextEntityId(World& world, std::string_view prefix) {
    Globals globals = world.globals();
    std::string id;
    while (id.empty() || world.findEntity(id) || globals.guests.find(id) != nullptr) {
        const std::string suffix = '-' + std::to_string(globals.nextEntityNumber++);
        id = std::string(prefix.substr(0, limits::idLength - suffix.size())) + suffix;
    }
    world.setGlobals(std::move(globals));
    return id;
}

std::string_view stemOf(std::string_view id) {
    const std::size_t dash = id.rfind('-');
    return dash != std::string_view::npos && parseDigits(id.substr(dash + 1)) ? id.substr(0, dash) : id;
}

EntityId putOnGround(Act& act, const Stack& stack, EntityId beside) {
    World& world = act.world;
    if (!stack.entity && world[stack.item].entity) {
        const EntityId first = putOnGround(act, instantiate(act, stack), beside);
        for (int copy = 1; copy < stack.count; ++copy) {
            putOnGround(act, instantiate(act, stack), beside);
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
        act.log.trail.arrived({.lying = stack.entity}, stack);
        return stack.entity;
    }
    Entity pile;
    pile.id = nextEntityId(world, "loot");
    pile.at = at;
    pile.position = position;
    pile.loot = stack;
    pile.isMade = true;
    const EntityId lying = world.create(std::move(pile));
    act.log.trail.arrived({.lying = lying}, stack);
    return lying;
}

void spill(Act& act, SlotRef slot) {
    const EntityId lying =
        putOnGround(act, lift(act, slot, act.world[slot].count), act.world[slot.container].owner);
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

bool involvesQuestItem(const World& world, const Stack& stack) {
    if (world[stack.item].quest || (stack.data && hasQuestGem(world, world[stack.data]))) {
        return true;
    }
    const auto holdsOne = [&](ContainerId container) {
        return world
            .findStack(container,
                       [&](int /*index*/, const Stack& held) { return involvesQuestItem(world, held); })
            .has_value();
    };
    return stack.entity && std::ranges::any_of(world[stack.entity].containers().all, holdsOne);
}

bool passesQuestRule(Act& act, const Stack& stack, std::string_view deed) {
    return !involvesQuestItem(act.world, stack) ||
           act.refuse(Code::questItem, "{} {} a quest item, and cannot be {}", stack,
                      act.world[stack.item].quest ? "is" : "holds", deed);
}

bool holdsCoins(const World& world, const Stack& stack) {
    return stack.entity && world[stack.entity].wallet && world[stack.entity].wallet->coins > 0;
}

bool isExpendable(const World& world, const Stack& stack, bool sparesGems) {
    const bool hasGems = stack.data && !world[stack.data]->sockets.empty();
    return !(sparesGems && hasGems) && !(stack.entity && holdsAnything(world, stack.entity));
}

bool refuseNotEmpty(Act& act, const Stack& stack) {
    return act.refuse(
        Code::notEmpty, "{} holds something that would be lost; {} it first", stack,
        isExpendable(act.world, stack, false) && !holdsCoins(act.world, stack) ? "unsocket" : "empty");
}

bool destroyCopies(Act& act, SlotRef slot, int count, bool sparesGems) {
    const Stack stack = act.world[slot].withCount(count);
    const bool isDone = absorbCopies(act, slot, count, sparesGems);
    if (isDone && stack.data) {
        rescueDormantGems(act, stack);
    }
    return isDone;
}

bool absorbCopies(Act& act, SlotRef slot, int count, bool sparesGems) {
    if (!mayLeave(act, slot)) {
        return false;
    }
    if (!isExpendable(act.world, act.world[slot], sparesGems)) {
        return refuseNotEmpty(act, act.world[slot]);
    }
    const Stack lifted = lift(act, slot, count);
    act.log.trail.arrived({}, lifted);
    if (noteTaking(act, lifted, slot.container, Spot{})) {
        keepForItsHook(act, lifted, act.world[slot.container].owner);
    } else if (lifted.entity) {
        eraseEntity(act, lifted.entity);
    }
    return true;
}

SlotRef slotOf(const World& world, EntityId entity) {
    const ContainerId container = world[entity].heldIn;
    const auto isIt = [&](int /*index*/, const Stack& stack) { return stack.entity == entity; };
    return {container, *world.findStack(
                           container, [&] { return StackKey::ofEntity(entity); }, isIt)};
}

void accountForEntity(Act& act, EntityId entity, std::int64_t times) {
    const World& world = act.world;
    act.accountFor(world[entity].heldIn ? world[slotOf(world, entity)] : world[entity].item, times);
    act.accountFor(world[entity].heldIn ? Stack{} : world[entity].loot.value_or(Stack{}), times);
}

void eraseEntity(Act& act, EntityId entity) {
    if (act.world[entity].saveNotes) {
        rescueSetAside(act, entity);
    }
    eraseRecords(act, entity);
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
    eraseEntity(act, entity);
}

void vanish(Act& act, EntityId entity) {
    const Act::Savepoint start = act.savepoint();
    std::vector<EntityId> entities = {entity};
    listEntitiesWithin(act.world, entity, entities);
    const EntityId outside = placeOf(act.world, entity);
    if (act.world[entity].heldIn) {
        lift(act, slotOf(act.world, entity), 1);
    }
    for (const EntityId place : entities) {
        for (const EntityId occupant : act.world.indexedById(IndexKind::place, IndexKey::of(place))) {
            act.world.update(occupant, [&](Entity& moved) { moved.at = outside; });
        }
    }
    for (const EntityId gone : entities) {
        eraseRecords(act, gone);
    }
    act.log.triggers.resize(start.triggers);
}

void withdraw(Act& act, EntityId entity) {
    const Act::Savepoint start = act.savepoint();
    std::vector<EntityId> held;
    listEntitiesWithin(act.world, entity, held);
    for (const EntityId inner : held) {
        if (!act.world[inner].isMade && isWithin(act.world, inner, entity)) {
            putOnGround(act, lift(act, slotOf(act.world, inner), 1), entity);
        }
    }
    vanish(act, entity);
    act.log.triggers.resize(start.triggers);
}

}  // namespace satchel::core
