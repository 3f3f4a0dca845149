#include <algorithm>
#include <cmath>

#include "base/json_pointer.hpp"
#include "relaxation/relaxation_builder.hpp"
#include "rules/components.hpp"
#include "rules/name_lookup.hpp"
#include "rules/reach.hpp"
#include "schema/shape.hpp"
#include "session/condition_judge.hpp"
#include "session/whole_names.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

/// Returns the smallest value for which the clause's comparison can evaluate to `wanted`, or nullopt if the
/// comparison sets no lower limit. `step` is the gap between consecutive values, which is 1 for counts. For
/// example, with a step of 1, `coins > 4` is true from 5 up, and `coins < 3` is false from 3 up.
std::optional<double> leastFor(const Clause& clause, bool wanted, double step) {
    constexpr auto opposites = std::to_array({Comparison::unequal, Comparison::equal, Comparison::greater,
                                              Comparison::less, Comparison::atLeast, Comparison::atMost});
    const Comparison comparison =
        wanted ? clause.comparison : opposites.at(static_cast<std::size_t>(clause.comparison));
    if (comparison == Comparison::atLeast || comparison == Comparison::equal) {
        return step == 1 ? std::ceil(clause.number) : clause.number;
    }
    if (comparison == Comparison::greater ||
        (comparison == Comparison::unequal && step == 1 && clause.number == 0)) {
        return step == 1 ? std::floor(clause.number) + 1 : clause.number + step;
    }
    return std::nullopt;
}

}  // namespace

RelaxationBuilder::Alternatives RelaxationBuilder::waysTo(const Condition& condition, bool wanted,
                                                          EntityId subject) {
    Alternatives ways = wanted ? Alternatives() : freeWay();
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        Alternatives own = wanted ? freeWay() : Alternatives();
        for (const Clause& clause : clauses) {
            const Alternatives part = waysTo(clause, wanted != clause.isNegated, subject);
            own = wanted ? both(own, part) : either(std::move(own), part);
        }
        ways = wanted ? either(std::move(ways), own) : both(ways, own);
    }
    return ways;
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysTo(const Clause& written, bool wanted,
                                                          EntityId subject) {
    const Clause clause = withWholeName(world_.catalog(), written);
    Alternatives ways = freeWay();
    const std::optional<double> leastWhole = leastFor(clause, wanted, 1);
    const auto least =
        static_cast<Amount>(std::clamp(leastWhole.value_or(0), 0.0, static_cast<double>(plenty)));
    const std::optional<double> leastReal = leastFor(clause, wanted, 1e-7);
    const EntityId entity = clause.kind == Clause::Kind::dead ? entityCalled(clause.subject) : EntityId();
    if (clause.kind == Clause::Kind::group) {
        return waysTo(*clause.inner, wanted, subject);
    }
    if (clause.kind == Clause::Kind::pointer) {
        return waysToMatch(clause, wanted);
    }
    if (clause.countsCopies() && least > 0 && !clause.misreading) {
        return waysToHave(clause, least, subject);
    }
    if (entity && wanted && entity != player_ && !world_[entity].item && !world_[entity].loot) {
        need(ways, {quantity(QuantityKind::dead, entity)});
    } else if (clause.kind == Clause::Kind::coins && subject) {
        need(ways, {quantity(QuantityKind::coins, subject), least});
    } else if (subject != player_) {
        return ways;
    } else if (clause.kind == Clause::Kind::stat && leastReal) {
        need(ways, {statOfAtLeast(clause.subject, *leastReal)});
    } else if (clause.kind == Clause::Kind::health &&
               leastReal > world_[player_].health.value_or(Health{0, {}}).current) {
        need(ways, {statOfAtLeast("maxHealth", *leastReal)});
        const double lacking = *leastReal - world_[player_].health.value_or(Health{0, {}}).current;
        need(ways, {quantity(QuantityKind::healed),
                    static_cast<Amount>(std::clamp(std::floor(lacking), 1.0, limits::magnitude))});
    } else if (wanted && (clause.kind == Clause::Kind::at || clause.kind == Clause::Kind::near)) {
        return clause.kind == Clause::Kind::at ? waysToBeAt(clause.subject) : waysToBeNear(clause.subject);
    }
    return ways;
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysToHave(const Clause& clause, Amount least,
                                                              EntityId subject) {
    const auto [name, container] = itemAndContainerOf(world_.catalog(), clause);
    Argument where;
    where.text = container;
    const EntityId owner = ownerOf(container.empty() ? nullptr : &where, subject);
    const std::span<const ItemId> items =
        clause.tag.empty() ? itemsCalled(world_, name) : world_.catalog().itemsMatching({.tag = clause.tag});
    Alternatives ways = freeWay();
    // A number in a `has` clause may be either a count or the end of a container's name. For example,
    // `has potion in chest 2` may ask for two potions in `chest`, or for one potion in `chest 2`. The clause
    // is ambiguous if an entity with the longer name exists.
    const bool isAmbiguous =
        !clause.wholeName.empty() && !container.empty() &&
        !entitiesCalled(world_, itemAndContainerOf(world_.catalog(), asWholeName(clause)).second, {})
             .empty() &&
        itemAndContainerOf(world_.catalog(), asWholeName(clause)).second != container;
    const bool mayBeWithin =
        clause.kind == Clause::Kind::owns && (owner != player_ || !portableHolders_.empty());
    if (clause.kind == Clause::Kind::owns) {
        for (const ItemId item : items) {
            // `owns` also counts the copies inside a carried pouch, so the player can meet the clause with
            // copies that take no room in the bag.
            graph_[held(item)].mayTakeNoRoom = true;
        }
    }
    const bool mayBeSocketedWithin =
        mayBeWithin && std::ranges::any_of(items, [&](ItemId item) { return !!world_[item].gem; });
    if (!owner || isAmbiguous || mayBeSocketedWithin ||
        (clause.tag.empty() && (items.empty() || world_.catalog().isStandIn(name))) ||
        (mayBeWithin && owner != player_)) {
        return ways;
    }
    if (owner != player_) {
        for (const ItemId item : items) {
            addPutting(owner, item);
        }
        need(ways, {anyOf(items, QuantityKind::stored, owner), least});
    } else if (mayBeWithin) {
        const QuantityId sum = graph_.fresh(QuantityKind::anyOf);
        for (const ItemId item : items) {
            graph_.addMember(sum, held(item));
            for (const EntityId holder : portableHolders_) {
                graph_.addMember(sum, quantity(QuantityKind::stored, holder, item));
            }
        }
        need(ways, {sum, least});
    } else {
        need(ways, {anyOf(items), least});
    }
    if (clause.kind == Clause::Kind::wearing && owner == player_) {
        need(ways, {anyOf(items, QuantityKind::worn)});
    }
    return ways;
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysToBeAt(const std::string& name) {
    const EntityId wanted = entityCalled(name);
    Alternatives ways;
    for (const EntityId place : entities_) {
        bool isWithin = false;
        for (EntityId outer = world_[place].traits().place ? place : EntityId(); outer && wanted;
             outer = placeOf(world_, outer)) {
            isWithin = isWithin || outer == wanted ||
                       world_[outer].traits().place.orEmpty().region == world_[wanted].id ||
                       world_[outer].item || mayTeleportOrSpawn_;
        }
        if (isWithin) {
            Alternatives there = freeWay();
            need(there, {quantity(QuantityKind::at, place)});
            if (place != wanted && mayTeleportOrSpawn_ && !world_[place].item && !world_[place].at &&
                world_[place].traits().place->region != world_[wanted].id) {
                need(there, {quantity(QuantityKind::moved, place)});
            }
            ways = either(std::move(ways), there);
        }
    }
    return wanted ? ways : freeWay();
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysToBeNear(const std::string& tag) {
    // The name of a built-in component also works as a tag: for example, every pile on the ground matches
    // `near loot`. The relaxation does not track the built-in components of entities that are created during
    // play. So if such an entity may appear, assume that the clause can be met for free.
    if (shapeOf<EntitySpec>().findField(foldCase(tag)) != nullptr &&
        (foldCase(tag) == "loot" ||
         std::ranges::any_of(world_.catalog().items, [](const ItemDef& item) { return !!item.entity; }) ||
         mayTeleportOrSpawn_)) {
        return freeWay();
    }
    Alternatives ways = freeWay();
    need(ways, {named(QuantityKind::tagged, foldCase(tag))});
    for (const EntityId entity : entities_) {
        if (entity != player_ && (hasTag(world_, entity, tag) || hasTag(world_, entity, foldCase(tag)))) {
            ways = either(std::move(ways), waysToReach(entity));
        }
    }
    return ways;
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysToMatch(const Clause& clause, bool wanted) {
    const Words tokens = tokensOfPointer(clause.subject);
    const EntityId entity =
        tokens.size() == 4 && tokens[0] == "entities" ? world_.findEntity(tokens[1]) : EntityId();
    const Value dump =
        entity && !world_[entity].item && !world_[entity].loot ? dumpEntity(world_, entity) : Value();
    const bool isOwn = !dump.isNull() && world_[entity].fields.orEmpty().find(tokens[2]) != nullptr;
    const bool isFlag =
        !dump.isNull() && (tokens[2] == "lock" || tokens[2] == "container") && tokens[3] == "open";
    const auto fits = [&](const Value& value) {
        return compareJson(value, clause.comparison, clause.json) == wanted;
    };
    Alternatives ways = freeWay();
    if ((!isOwn && !isFlag) || isUnforeseen(clause.json.text()) || fits(dump[tokens[2]][tokens[3]]) ||
        (isFlag && fits(false))) {
        return ways;
    }
    Alternatives gone = fits({}) ? freeWay() : Alternatives();
    need(gone, {quantity(QuantityKind::dead, entity)});
    if (isFlag) {
        need(ways, {quantity(tokens[2] == "lock" ? QuantityKind::unlocked : QuantityKind::open, entity)});
        return either(fits(true) ? ways : Alternatives(), gone);
    }
    need(ways,
         {fieldTests_
              .emplace_back(EntityFieldTest{foldCase(formatted("{}.{}.{}", tokens[1], tokens[2], tokens[3])),
                                            clause, wanted, graph_.fresh(QuantityKind::field)})
              .quantity});
    return either(ways, gone);
}

QuantityId RelaxationBuilder::statOfAtLeast(const std::string& stat, double least) {
    QuantityId& gate = gates_[{foldCase(stat), least}];
    return gate = gate ? gate : graph_.fresh(QuantityKind::statThreshold);
}

void RelaxationBuilder::linkFields() {
    for (EntityFieldAssignment& setting : settings_) {
        checkTime_();
        for (; setting.fieldsLinked < fieldTests_.size(); ++setting.fieldsLinked) {
            const EntityFieldTest& test = fieldTests_[setting.fieldsLinked];
            if (test.path == setting.path &&
                (!setting.value ||
                 compareJson(*setting.value, test.clause.comparison, test.clause.json) == test.wanted)) {
                graph_.imply(setting.quantity, test.quantity);
            }
        }
    }
}

void RelaxationBuilder::addGoal(QuantityId reached) {
    Alternatives unknown = freeWay();
    need(unknown, {quantity(QuantityKind::anything)});
    Alternatives ways = either(
        goal_.condition != nullptr ? waysTo(*goal_.condition, true, player_) : Alternatives(), unknown);
    for (RelaxedAction& way : ways) {
        // Mark the goal's needs as spent, so that the amounts must still be there at the end of the plan. For
        // a need that is not spent, the StateEquation only checks that the amount was gained at some time,
        // even if it was used up afterwards.
        //
        // Two kinds of need stay unspent: a need for a true-or-false quantity, and a need that shares a
        // quantity with another need. For example, one apple satisfies both clauses of
        // `has apple and has tag=fruit`, but two spent needs would ask for two fruits.
        std::map<QuantityId, int> mentions;
        for (const Need& wanted : way.needs) {
            for (const QuantityId member : graph_.soFar().membersOf(wanted.quantity)) {
                ++mentions[member];
            }
        }
        for (Need& wanted : way.needs) {
            wanted.isSpent = std::ranges::all_of(
                graph_.soFar().membersOf(wanted.quantity),
                [&](QuantityId member) { return mentions[member] == 1 && !graph_[member].isFact(); });
        }
    }
    give(ways, reached);
    add(std::move(ways));
}

}  // namespace satchel::core
