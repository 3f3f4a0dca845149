#include "solver/relevance_filter.hpp"

#include <algorithm>

#include "model/specs.hpp"

namespace satchel::core {

ItemId itemOf(const World& world, const Move& move) {
    if (move.stack.container && move.stack.index != Move::noSlot) {
        return world[move.stack].item;
    }
    const bool isTaken = move.entity && move.kind->purpose == Purpose::fetches;
    return isTaken ? world[move.entity].asStack().item : move.item;
}

RelevanceFilter::RelevanceFilter(const World& world, const Relaxation& relaxation, const SceneAnalysis& facts)
    : world_(world),
      actor_(facts.actor),
      facts_(facts),
      isWanted_(world.catalog().items.size()),
      isNonMonotonic_(isWanted_.size()),
      isUsefulRecipe_(world.catalog().recipes.size()) {
    const auto noteAccepted = [&](const std::optional<Target>& target, const Shared<Lock>& lock) {
        if (target) {
            accepted_.insert(target->accepts);
        }
        if (lock) {
            accepted_.insert(lock->accepts);
        }
    };
    for (const EntityId entity : world.entitiesById()) {
        // Using an item on an entity may have effects that the relaxation does not model if the entity has an
        // `accept` hook or is portable. The items that such an entity accepts must therefore count as
        // relevant. Using a key on any other lock only unlocks the lock, and the relaxation models unlocking
        // fully.
        if (world[entity].traits().hasHook(Hook::accept) || world[entity].item) {
            noteAccepted(world[entity].traits().target, world[entity].lock);
        }
        if (world[entity].item) {
            isWanted_[world[entity].item.item.index()] = true;
        }
    }
    for (const QuantityId made : relaxation.allOfKind(QuantityKind::made)) {
        noteAccepted(world[relaxation[made].item].entity->target, world[relaxation[made].item].entity->lock);
    }
    for (const ItemId item : facts.nonMonotonic) {
        isNonMonotonic_[item.index()] = true;
    }

    const auto [isWanted, isUseful] = relaxation.leadingTo(seedsIn(relaxation));
    for (std::size_t index = 0; index < isWanted.size(); ++index) {
        const Quantity& quantity = relaxation.quantities[index];
        if (isWanted[index] && quantity.item) {
            isWanted_[quantity.item.index()] = true;
        }
        if (isWanted[index] && quantity.kind == QuantityKind::open) {
            worthOpening_.insert(quantity.entity);
        }
    }
    for (std::size_t index = 0; index < isUseful.size(); ++index) {
        const Move& move = relaxation.actions[index].move;
        if (move.recipe) {
            isUsefulRecipe_[move.recipe.index()] =
                isUsefulRecipe_[move.recipe.index()] || isUseful[index] ||
                spendsNonMonotonicItem(relaxation, relaxation.actions[index]);
        }
        if (isUseful[index] && move.kind != nullptr && move.item) {
            useful_.emplace(move.kind->purpose, move.item);
        }
    }
}

bool RelevanceFilter::spendsNonMonotonicItem(const Relaxation& relaxation,
                                             const RelaxedAction& action) const {
    return std::ranges::any_of(action.needs, [&](const Need& need) {
        return need.isSpent &&
               std::ranges::any_of(relaxation.membersOf(need.quantity), [&](QuantityId member) {
                   return relaxation[member].item && isNonMonotonic(relaxation[member].item);
               });
    });
}

bool RelevanceFilter::hasUsesOfItsOwn(ItemId id) const {
    const ItemDef& item = world_[id];
    return isGear(id) || item.entity || item.sockets || !item.hooks.empty() || matters(id) ||
           isNonMonotonic(id) || facts_.named.contains(id) ||
           std::ranges::any_of(accepted_, [&](const Words& tags) { return item.hasTags(tags); });
}

std::vector<QuantityId> RelevanceFilter::seedsIn(const Relaxation& relaxation) const {
    std::vector<QuantityId> seeds = {relaxation.goal};
    for (std::size_t index = 0; index < relaxation.quantities.size(); ++index) {
        const Quantity& quantity = relaxation.quantities[index];
        const bool isOfCoins = quantity.kind == QuantityKind::coins && facts_.readsCoins;
        // Unlocking an entity is relevant, whatever the entity contains, if opening it runs a hook, or if an
        // open lid may help for another reason, such as a condition that tests it
        // (`SceneAnalysis::lidsMatter`).
        const bool isOfALock = quantity.kind == QuantityKind::unlocked &&
                               (facts_.lidsMatter || world_[quantity.entity].traits().hasHook(Hook::open));
        if (isOfCoins || isOfALock || quantity.kind == QuantityKind::at ||
            (quantity.kind == QuantityKind::held && hasUsesOfItsOwn(quantity.item))) {
            seeds.emplace_back(index);
        }
    }
    for (const RelaxedAction& action : relaxation.actions) {
        if (action.hasSideEffects ||
            (action.move.kind != nullptr && spendsNonMonotonicItem(relaxation, action))) {
            std::ranges::transform(action.needs, std::back_inserter(seeds), &Need::quantity);
        }
    }
    return seeds;
}

bool RelevanceFilter::hasWantedStacksToMerge(ContainerId container) const {
    std::set<ItemId> withRoom;
    const auto isSecondWithRoom = [&](int /*index*/, const Stack& stack) {
        return matters(stack.item) && stack.count < world_.bulkIn(world_[container], stack.item).maxStack &&
               !withRoom.insert(stack.item).second;
    };
    return world_.findStack(container, isSecondWithRoom).has_value();
}

bool RelevanceFilter::arrangingHelps(const Move& move, ItemId item) const {
    if (move.point != nullptr || (item && isNonMonotonic(item))) {
        return true;
    }
    if (!item) {
        // An arranging move without an item, such as `sort`, may merge several stacks of a relevant item.
        // Merging can shorten a plan, because one step can then take, put or sell all the copies.
        const Order sorted =
            move.host.container ? Order{move.host.container} : world_[actor_].containers().all;
        return !facts_.nonMonotonic.empty() ||
               std::ranges::any_of(sorted, [&](ContainerId id) { return hasWantedStacksToMerge(id); });
    }
    // Moving a stack can do the work of another verb. A move into or out of the equipment equips or unequips
    // the item, and a move into another entity's container acts like `put`.
    const EntityId to = move.host.container ? world_[move.host.container].owner : move.entity;
    const bool isWorn = world_[move.stack.container].isWorn() ||
                        (move.host.container && world_[move.host.container].isWorn());
    return (isWorn && (!facts_.gear.empty() || matters(item))) ||
           (to && to != world_[move.stack.container].owner && useful_.contains({Purpose::putsAway, item}));
}

bool RelevanceFilter::helps(const Move& move) const {
    const ItemId item = itemOf(world_, move);
    const Purpose purpose = move.kind->purpose;
    switch (purpose) {
        case Purpose::followsARecipe:
            return isUsefulRecipe_[move.recipe.index()];
        case Purpose::opens:
            return facts_.lidsMatter || world_[move.entity].item ||
                   world_[move.entity].traits().hasHook(Hook::open) ||
                   world_[move.entity].traits().hasHook(Hook::close) ||
                   (world_[move.entity].isClosed() && worthOpening_.contains(move.entity));
        case Purpose::arranges:
            return arrangingHelps(move, item);
        case Purpose::fetches:
            // Taking any item out of a portable container may help, because the container must be empty to be
            // sold or used up.
            return matters(item) || (move.stack.container && world_[world_[move.stack.container].owner].item);
        case Purpose::altersGear:
            // Unequipping even an irrelevant item may help, by freeing a slot that useful gear needs.
            return item ? matters(item) || (!facts_.gear.empty() && world_[move.stack.container].isWorn())
                        : !facts_.gear.empty();
        case Purpose::wears:
            return isGear(item) || isNonMonotonic(item) || useful_.contains({purpose, item}) ||
                   !world_[item].hooks.empty();
        case Purpose::hasEffects:
            return (move.entity && matters(item)) || isGear(item) || isNonMonotonic(item) ||
                   !world_[item].hooks.empty() || useful_.contains({purpose, item});
        case Purpose::converts:
            return isNonMonotonic(item) || world_[item].sockets || useful_.contains({purpose, item});
        case Purpose::setsDown:
        case Purpose::putsAway:
        case Purpose::teaches:
        case Purpose::sells:
        case Purpose::buys:
            return isNonMonotonic(item) || useful_.contains({purpose, item});
        default:
            return true;
    }
}

}  // namespace satchel::core
