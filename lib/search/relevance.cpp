#include "search/relevance.hpp"

#include <algorithm>

#include "model/specs.hpp"
#include "rules/using.hpp"
#include "search/conversions.hpp"

namespace satchel::core {

Relevance::Relevance(const World& world, const Survey& survey)
    : items_(survey.named), gearMatters_(survey.gearMatters) {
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
                                          [&](const Entity& target) { return accepts(target, item); });
        const bool isGear = gearMatters_ && (item.equip || item.use || item.gem);
        if (isAccepted || isGear || item.entity || item.sockets || !item.hooks.empty() ||
            !item.teaches.empty()) {
            items_.emplace(index);
        }
    }
    const Conversions conversions(world, survey, items_);
    items_.insert(conversions.items.begin(), conversions.items.end());
    for (const Conversion& conversion : conversions.all) {
        recipes_.insert(conversion.recipe);
    }
    for (std::size_t index = 0; index < conversions.items.size(); ++index) {
        const ItemId item = conversions.items[index];
        const bool isAlone = conversions.stock[index] == 1 && world.catalog().recipesMaking(item).empty();
        const bool isWornForSomething = world[item].equip && (gearMatters_ || !world[item].hooks.empty());
        isSound_ = isSound_ && !(isWornForSomething && world[item].maxStack > 1 && !isAlone);
    }
}

bool Relevance::helps(const World& world, const Move& move) const {
    using Kind = Move::Kind;
    switch (move.kind) {
        case Kind::drop:
        case Kind::put:
        case Kind::select:
            return false;
        case Kind::craft:
            return recipes_.contains(move.recipe);
        case Kind::take:
            return items_.contains(move.entity
                                       ? world[move.entity].loot.value_or(world[move.entity].item).item
                                       : world[move.stack].item);
        case Kind::use:
            return move.entity || gearMatters_ || !world[world[move.stack].item].hooks.empty();
        case Kind::identify:
        case Kind::salvage:
            return items_.contains(world[move.stack].item);
        default:
            return true;
    }
}

}  // namespace satchel::core
