#include "solver/relevance.hpp"

#include <algorithm>
#include <functional>

#include "model/specs.hpp"
#include "rules/ground.hpp"
#include "solver/conversions.hpp"

namespace satchel::core {

Relevance::Relevance(const World& world, const Survey& survey)
    : survey_(survey), items_(survey.named), made_(survey.unlimited) {
    std::vector<Entity> targets;
    for (const Shared<Entity>& entity : world.state().entities) {
        if (entity && (entity->traits().target || entity->lock)) {
            Entity& target = targets.emplace_back(*entity);
            // A hook may lock it again.
            target.lock = target.lock ? Shared(Lock{*target.lock, false}) : target.lock;
        }
        if (entity && entity->item) {
            items_.insert(entity->item.item);
        }
    }
    const std::vector<ItemDef>& definitions = world.catalog().items;
    const auto isTarget = [](const ItemDef& item) {
        return item.entity && (item.entity->target || item.entity->lock);
    };
    const bool canMakeTargets = std::any_of(definitions.begin(), definitions.end(), isTarget);
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        const ItemDef& item = definitions[index];
        const bool isAccepted =
            canMakeTargets || std::any_of(targets.begin(), targets.end(),
                                          [&](const Entity& target) { return target.accepts(item); });
        hasQuestItems_ = hasQuestItems_ || item.quest;
        const bool isGear = survey_.gearMatters && (item.equip || item.use || item.gem);
        if (isAccepted || isGear || item.entity || item.sockets || !item.hooks.empty() ||
            !item.teaches.empty()) {
            items_.emplace(index);
        }
    }
    const Conversions conversions(world, survey, items_);
    items_.insert(conversions.items.begin(), conversions.items.end());
    for (const Conversion& conversion : conversions.all) {
        recipes_.insert(conversion.exchange->recipe);
        for (const auto& [index, count] : conversion.outputs) {
            made_.insert(conversions.items[index]);
        }
    }
    for (std::size_t index = 0; index < conversions.items.size(); ++index) {
        const ItemId item = conversions.items[index];
        // Copies that all fit one stack, in any container, are never taken in part.
        const bool staysWhole =
            (conversions.stock[index] == 1 || (conversions.stock[index] <= world[item].maxStack &&
                                               world[item].weight == 0 && !survey.hasOverrides)) &&
            !made_.contains(item);
        const bool isWornForSomething =
            world[item].equip && (survey_.gearMatters || !world[item].hooks.empty());
        mayNeedParting_ = mayNeedParting_ || (isWornForSomething && world[item].maxStack > 1 && !staysWhole);
    }
}

bool Relevance::helps(const World& world, const Move& move) const {
    switch (move.kind->purpose) {
        case Purpose::setsDown:
        case Purpose::putsAway:
        case Purpose::arranges:
            return false;
        case Purpose::followsARecipe:
            return recipes_.contains(move.recipe);
        case Purpose::fetches:
            return items_.contains(move.entity
                                       ? world[move.entity].loot.value_or(world[move.entity].item).item
                                       : world[move.stack].item);
        case Purpose::hasEffects:
            return move.entity || survey_.gearMatters || !world[world[move.stack].item].hooks.empty();
        case Purpose::actsOnItsItem:
            return items_.contains(world[move.stack].item);
        default:
            return true;
    }
}

bool hasPlainBags(const World& world, EntityId actor) {
    const Storage& storage = world[actor].containers();
    return storage.pickup == storage.carried && storage.craft == storage.carried && !world[actor].heldIn &&
           std::all_of(storage.all.begin(), storage.all.end(),
                       [&](ContainerId id) { return !world[id].isGrid() && world[id].rules->isUsual(); });
}

std::vector<Move> Relevance::waysToMakeRoom(const World& world, EntityId actor, std::vector<Move> others,
                                            bool isCramped) const {
    isCramped = isCramped || survey_.hasSilentAdds;
    const bool isPlain = hasPlainBags(world, actor);
    const auto isDroppable = [&](const Move& move) {
        return isPlain && !involvesQuestItem(world, world[move.stack]);
    };
    const auto dropsJunk = [&](const Move& move) {
        return move.kind->purpose == Purpose::setsDown && !items_.contains(world[move.stack].item) &&
               !world[move.stack.container].isEquipment();
    };
    // In a plain bag, one useless stack frees as much as another.
    const auto junk = std::find_if(others.begin(), others.end(),
                                   [&](const Move& move) { return dropsJunk(move) && isDroppable(move); });
    const std::optional<SlotRef> firstJunk = junk != others.end() ? std::optional(junk->stack) : std::nullopt;
    // What will be needed again may have to be left where the actor can come back for it.
    const bool mayPlanAhead = survey_.hasExits || survey_.movesThings;

    const auto isWorthTrying = [&](const Move& move) {
        if (move.kind->purpose == Purpose::followsARecipe || move.kind->purpose == Purpose::arranges ||
            (move.kind->purpose == Purpose::fetches && move.entity)) {
            return move.kind->purpose == Purpose::followsARecipe && isCramped;
        }
        const Stack& stack = world[move.stack];
        const Container& from = world[move.stack.container];
        if (move.kind->purpose == Purpose::fetches) {
            return (isCramped || mayPlanAhead) &&
                   (survey_.hasAdds || !isPlain || hasQuestItems_ || world[from.owner].item);
        }
        if (!items_.contains(stack.item) ||
            (move.kind->purpose != Purpose::setsDown && move.kind->purpose != Purpose::putsAway)) {
            return isCramped && (!isDroppable(move) || move.stack == firstJunk || from.isEquipment()) &&
                   (move.kind->purpose == Purpose::setsDown || !isDroppable(move));
        }
        // Once two stacks have merged, the actor can no longer drop just one of them.
        const bool mayMerge = world[stack.item].maxStack > 1 &&
                              (made_.contains(stack.item) || !survey_.stock.contains(stack.item) ||
                               survey_.stock.at(stack.item) != stack.count);
        const bool isDue = mayPlanAhead || mayMerge || (isCramped && (!firstJunk || from.isEquipment()));
        // The ground does as well as a holder, unless that can move, or would merge two stacks.
        return isDue && (move.kind->purpose == Purpose::setsDown || !isDroppable(move) ||
                         world[move.entity].item || survey_.movesThings || mayMerge);
    };
    std::erase_if(others, std::not_fn(isWorthTrying));
    return others;
}

}  // namespace satchel::core
