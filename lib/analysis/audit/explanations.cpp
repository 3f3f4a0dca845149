#include "audit/explanations.hpp"

#include "base/numbers.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "scenes/audit_settings.hpp"
#include "session/condition_judge.hpp"
#include "view/inspection.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

constexpr std::size_t mostShown = 3;

std::string firstFewOf(Words reasons, std::size_t unlisted = 0) {
    const std::size_t more = reasons.size() - std::min(reasons.size(), mostShown);
    reasons.resize(reasons.size() - more);
    return joinWith(reasons, "; ") + (more + unlisted > 0 ? formatted("; and {} more", more + unlisted) : "");
}

}  // namespace

Explanations::Explanations(const World& world, EntityId player, const Relaxation& relaxation,
                           const std::set<ItemId>& unobtainable, const std::set<EntityId>& unreachable,
                           const Words& given)
    : world_(world),
      player_(player),
      unobtainable_(unobtainable),
      unreachable_(unreachable),
      provenance_(findProvenance(world, given, mostShown)),
      hasMonsters_(!entitiesRespawnedBy(world, "*").empty()) {
    for (const Quantity& quantity : relaxation.quantities) {
        if (quantity.isReachable) {
            reachable_.emplace(quantity.kind, quantity.entity, quantity.item);
        }
    }
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (!item.teaches.empty()) {
            teachers_.emplace(item.teaches, id);
        }
    });
    for (const EntityId place : world.entitiesById()) {
        for (const auto& [name, exit] : world[place].traits().place.orEmpty().exits) {
            entrances_.emplace(world.findEntity(exit.to), std::pair(place, world.findEntity(exit.door)));
        }
    }
}

std::string Explanations::whyLocked(EntityId entity) const {
    const Words& tags = world_[entity].lock->accepts;
    Words keys;
    bool hasOne = false;
    if (!tags.empty()) {
        for (const ItemId item : world_.catalog().itemsMatching({.tag = tags.front()})) {
            if (world_[item].hasTags(tags)) {
                keys.push_back(world_[item].id);
            }
            hasOne = hasOne || (world_[item].hasTags(tags) && !unobtainable_.contains(item));
        }
    }
    std::ranges::sort(keys);
    if (keys.empty()) {
        return formatted("is locked, and no item is tagged {}", listInProse(tags, "and"));
    }
    return formatted("is locked, and its key, {}, {}", listInProse(keys, "or"),
                     hasOne ? "cannot be used on it" : "is unobtainable");
}

std::string Explanations::obstacleTo(EntityId entity, bool isEmptied) const {
    const Entity& thing = world_[entity];
    const EntityId place = thing.traits().place ? entity : placeOf(world_, entity);
    if (place == entity && unreachable_.contains(place)) {
        return ", which is unreachable";
    }
    if (unreachable_.contains(place)) {
        return formatted(", in {}, which is unreachable", world_[place].id);
    }
    if (!place && placeOf(world_, player_)) {
        return ", which is in no place; give it an `at`";
    }
    if (thing.heldIn && world_[thing.heldIn].owner != player_) {
        const EntityId holder = world_[thing.heldIn].owner;
        if (const std::string outer = obstacleTo(holder, true); !outer.empty()) {
            return formatted(", inside {}{}", world_[holder].id, outer);
        }
    }
    if (!isEmptied || !thing.storage) {
        return "";
    }
    if (thing.isLocked() && !isReachable(QuantityKind::unlocked, entity)) {
        return ", which " + whyLocked(entity);
    }
    if (thing.isClosed() && !isReachable(QuantityKind::open, entity)) {
        return ", whose `open` hook always refuses";
    }
    if (thing.holder && !thing.holder->canTakeFrom && !isReachable(QuantityKind::accessAllowed, entity)) {
        return ", whose `canTakeFrom` is false";
    }
    return thing.traits().character && !thing.health && !thing.holder
               ? ", who neither gives it up nor can die"
               : "";
}

std::string Explanations::whyUnsold(EntityId shop, ItemId item) const {
    const std::optional<Coins> price = askingPrice(*world_[shop].traits().shop, world_[item]);
    const std::string obstacle = obstacleTo(shop, false);
    if (!price) {
        return formatted("{} has it in stock, but it has no `price`", world_[shop].id);
    }
    return formatted("it is sold by {}{}", world_[shop].id,
                     !obstacle.empty()
                         ? obstacle
                         : formatted(" for {}, and the player {}", counted(*price, "coin"),
                                     world_[player_].wallet ? "can never pay that, or has no room for it"
                                                            : "has no wallet"));
}

std::string Explanations::describe(const Source& source, ItemId item) const {
    using Kind = Source::Kind;
    const std::string thing = source.entity  ? world_[source.entity].id
                              : source.other ? world_[source.other].id
                                             : "";
    const auto orElse = [&](bool isEmptied, std::string_view otherwise) {
        const std::string obstacle = source.entity ? obstacleTo(source.entity, isEmptied)
                                     : unobtainable_.contains(source.other) ? ", which is unobtainable"
                                                                            : "";
        return thing + (obstacle.empty() ? std::string(otherwise) : obstacle);
    };
    constexpr std::string_view neverTaken =
        ", but the player can never take it: see its room, weight, filters and hooks";
    switch (source.kind) {
        case Kind::given:
            return "it is given, but the player has no room for it";
        case Kind::lies:
            return world_[source.entity].asStack().item == item
                       ? "it lies about as " + orElse(false, neverTaken)
                       : "it is held by " + orElse(true, neverTaken);
        case Kind::sold:
            return whyUnsold(source.entity, item);
        case Kind::crafted:
            return formatted("the recipe {} makes it, but {}", world_.catalog()[source.recipe].id,
                             whyUncraftable(world_.catalog()[source.recipe]));
        case Kind::salvaged:
            return "it is salvaged from " + orElse(false, ", which the player can never salvage");
        case Kind::dropped:
            return "it is dropped by " + orElse(false, isReachable(QuantityKind::dead, source.entity)
                                                           ? neverTaken
                                                           : ", which cannot be killed");
        case Kind::rolled:
            return "it can be rolled into " + orElse(true, neverTaken);
        case Kind::hooked:
            return "it comes from a hook of " + orElse(false, ", which the player can never make give it");
        case Kind::comesWith:
            return "it comes from " + orElse(false, ", which never yields it");
        case Kind::listed:
            break;
    }
    return formatted("it is in the loot table {}, which nothing rolls", world_.catalog()[source.table].id);
}

std::string Explanations::whyUnobtainable(ItemId item) const {
    Words reasons;
    std::set<LootTableId> tables;
    std::size_t unlisted = 0;
    for (const Source& source : provenance_.sources[item.index()]) {
        if (reasons.size() < mostShown) {
            reasons.push_back(describe(source, item));
        } else {
            ++unlisted;
        }
        if (source.table && tables.insert(source.table).second) {
            unlisted += provenance_.unlistedRollers[source.table.index()];
        }
    }
    return reasons.empty() ? "no recipe, shop, loot table, hook or entity has it"
                           : firstFewOf(reasons, unlisted);
}

std::string Explanations::whyUncraftable(const Recipe& recipe) const {
    Words missing;
    Words all;
    for (const Ingredient& input : recipe.exchange.inputs()) {
        const std::span<const ItemId> items = world_.catalog().itemsMatching(input);
        const std::string name = input.item ? world_[input.item].id : describeIngredient(world_, input);
        if (std::ranges::all_of(
                items, [&](ItemId item) { return unobtainable_.contains(item) || world_[item].retired; })) {
            missing.push_back(name);
        }
        all.push_back(formatted("{} {}", input.count, name));
    }
    if (!missing.empty()) {
        return formatted("it needs {}, which {} unobtainable", listInProse(missing, "and"),
                         missing.size() > 1 ? "are" : "is");
    }
    const auto [first, end] = teachers_.equal_range(recipe.id);
    if (recipe.mustLearn && !contains(world_[player_].recipes.orEmpty(), recipe.id) &&
        std::all_of(first, end,
                    [&](const auto& teacher) { return unobtainable_.contains(teacher.second); })) {
        return first == end
                   ? "it must be learned, and no item teaches it"
                   : formatted("it must be learned from {}, which is unobtainable", world_[first->second].id);
    }
    if (recipe.coins > 0) {
        all.push_back(counted(recipe.coins, "coin"));
    }
    if (recipe.requirement) {
        all.push_back("the requirement " + cite(recipe.requirement->source.text()));
    }
    all.emplace_back("room for what it makes");
    return "the player can never have all of these at once: " + listInProse(all, "and") +
           (hasMonsters_ ? "; if monsters come back, list them under `audit.respawns`" : "");
}

std::string Explanations::whyUnwearable(ItemId item) const {
    const Wearable& wearable = *world_[item].equip;
    const Storage& storage = world_[player_].containers();
    const auto fits = [&](const std::string& slot) { return wearable.fits(slot); };
    if (storage.worn.empty() || (storage.equipment && storage.worn.size() == 1 &&
                                 std::ranges::none_of(world_[storage.equipment].rules->slotNames, fits))) {
        return formatted(
            "it is worn as {}, and the player has no such slot{}", listInProse(wearable.slots, "or"),
            storage.equipment ? ", only " + listInProse(world_[storage.equipment].rules->slotNames, "and")
                              : "");
    }
    Words lacks;
    for (const auto& [stat, least] : wearable.requirements) {
        if (const double now = statValue(world_, player_, statCalled(world_, player_, stat)); now < least) {
            lacks.push_back(
                formatted("{} {} (the player has {})", stat, formatNumber(least), formatNumber(now)));
        }
    }
    return lacks.empty() ? "a filter, a hook or another item always keeps it off"
                         : formatted("it requires {}, and no play gets there", listInProse(lacks, "and"));
}

std::string Explanations::whyUnreachable(EntityId place) const {
    Words reasons;
    for (auto [entrance, end] = entrances_.equal_range(place); entrance != end; ++entrance) {
        const auto [from, door] = entrance->second;
        const std::string way = "the way from " + world_[from].id;
        reasons.push_back(unreachable_.contains(from)
                              ? formatted("it is entered from {}, which is unreachable", world_[from].id)
                          : !door ? way + " is always refused"
                                  : formatted("{} has the door {}, which {}", way, world_[door].id,
                                              world_[door].isLocked() ? whyLocked(door) : "never opens"));
    }
    return reasons.empty() ? "no exit leads to it" : firstFewOf(reasons);
}

std::string Explanations::whyImpossible(const Condition& goal) const {
    Words reasons;
    forEachClause(goal, [&](const Clause& clause) {
        const EntityId place =
            clause.kind == Clause::Kind::at ? world_.findEntity(clause.subject) : EntityId();
        if (!clause.isNegated && unreachable_.contains(place)) {
            reasons.push_back(formatted("{} is unreachable: {}", world_[place].id, whyUnreachable(place)));
        }
        if (clause.namesAnItem() && !clause.isNegated) {
            for (const ItemId item : itemsNamedBy(world_, clause)) {
                if (unobtainable_.contains(item)) {
                    reasons.push_back(
                        formatted("{} is unobtainable: {}", world_[item].id, whyUnobtainable(item)));
                }
            }
        }
    });
    return reasons.empty() ? "the player can never meet all of its parts at once" : firstFewOf(reasons);
}

}  // namespace satchel::core
