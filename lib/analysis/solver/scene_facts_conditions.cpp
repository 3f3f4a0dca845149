#include "base/json_pointer.hpp"
#include "rules/name_lookup.hpp"
#include "session/condition_judge.hpp"
#include "session/whole_names.hpp"
#include "solver/scene_analyzer.hpp"

#include <algorithm>

namespace satchel::core {

void SceneAnalyzer::lookAt(const Condition& condition, DesiredTruth helps, bool isOfPlayer) {
    const DesiredTruth opposite = helps == DesiredTruth::either   ? helps
                                  : helps == DesiredTruth::ifTrue ? DesiredTruth::ifFalse
                                                                  : DesiredTruth::ifTrue;
    for (const std::vector<Clause>& clauses : condition.alternatives) {
        for (const Clause& clause : clauses) {
            lookAt(clause, clause.isNegated ? opposite : helps, isOfPlayer);
        }
    }
}

void SceneAnalyzer::lookAt(const Clause& written, DesiredTruth helps, bool isOfPlayer) {
    using Reads = Clause::Reads;
    if (written.kind == Clause::Kind::group) {
        return lookAt(*written.inner, helps, isOfPlayer);
    }
    const Clause clause = withWholeName(world_.catalog(), written);
    const bool wantsMore = (helps == DesiredTruth::ifTrue && clause.asksMore()) ||
                           (helps == DesiredTruth::ifFalse && clause.asksLess());
    switch (clause.reads()) {
        case Reads::wornCopies:
        case Reads::carriedCopies:
            return lookAtCopies(clause, wantsMore, isOfPlayer);
        case Reads::surroundings:
            looksNear_ = true;
            // Dropping any item creates a loot pile near the player, so every drop could help with
            // `near loot`.
            if (equalsIgnoringCase(clause.subject, "loot")) {
                forbidPruning("a condition asks for loot nearby");
            }
            return;
        case Reads::stats:
            if (clause.kind == Clause::Kind::stat) {
                stats_.insert(foldCase(clause.subject));
            } else if (clause.kind != Clause::Kind::dead || !world_.findEntity(clause.subject) ||
                       world_.findEntity(clause.subject) == actor_) {
                (clause.kind == Clause::Kind::coins ? facts_.readsCoins : facts_.healthMatters) = true;
            }
            // This condition reads the stats of an entity other than the player. The player can change those
            // stats by giving the entity items to wear, and the RelevanceFilter does not track that effect.
            if (!isOfPlayer && clause.kind == Clause::Kind::stat) {
                forbidPruning("a hook reads the stats of its own entity");
            }
            facts_.wantsFewerCoins =
                facts_.wantsFewerCoins || (clause.kind == Clause::Kind::coins && !(wantsMore && isOfPlayer));
            return;
        case Reads::place:
            return;
        case Reads::dump:
            return lookAtPointer(clause, wantsMore);
        case Reads::lastStep:
            facts_.gap = "a condition asks how the last step ended, and it tries no step that is refused";
            return forbidPruning("a condition asks how the last step ended");
        case Reads::anything:
            allGearMatters_ = facts_.orderMatters = true;
            return forbidPruning("a condition asks for a fact of the tree");
    }
}

void SceneAnalyzer::lookAtCopies(const Clause& clause, bool wantsMore, bool isOfPlayer) {
    const auto [name, container] = itemAndContainerOf(world_.catalog(), clause);
    const std::span<const ItemId> items =
        clause.tag.empty() ? itemsCalled(world_, name) : world_.catalog().itemsMatching({.tag = clause.tag});
    const bool isOfEntity =
        container == "$self" || container == "$actor" || entitiesCalled(world_, container, {}).size() == 1;
    const bool isOwnPart =
        findContainer(world_, actor_, container) || world_[actor_].containers().orders.contains(container);
    if ((clause.tag.empty() && (items.empty() || world_.catalog().isStandIn(name))) ||
        (!container.empty() && (!isOfEntity || isOwnPart))) {
        forbidPruning(formatted("a condition counts {}", cite(clause.subject)));
    }
    facts_.named.insert(items.begin(), items.end());
    if (clause.kind == Clause::Kind::wearing) {
        facts_.gear.insert(items.begin(), items.end());
    }
    if (!wantsMore || !(container.empty() ? isOfPlayer : container == "$actor")) {
        facts_.nonMonotonic.insert(items.begin(), items.end());
        // Having fewer copies may help here, and `owns` also counts copies that are inside the player's other
        // items. The player can therefore stop owning an item by giving up a portable container that holds
        // the item, and can stop owning a gem by giving up the item in which the gem is socketed. So those
        // outer items belong in `nonMonotonic` too. The items with sockets are added below. Setting
        // `looksNear_` makes `conclude` add the portable containers.
        looksNear_ = looksNear_ || clause.kind == Clause::Kind::owns;
        if (clause.kind == Clause::Kind::owns &&
            std::ranges::any_of(items, [&](ItemId item) { return !!world_[item].gem; })) {
            std::ranges::copy_if(items_, std::inserter(facts_.nonMonotonic, facts_.nonMonotonic.end()),
                                 [&](ItemId host) { return !!world_[host].sockets; });
        }
    }
}

void SceneAnalyzer::lookAtPointer(const Clause& clause, bool wantsMore) {
    constexpr auto unmovedByCarrying =
        std::to_array<std::string_view>({"lock", "container", "holder", "health", "recipes"});
    const Words tokens = tokensOfPointer(clause.subject);
    const bool isWithinEntity = tokens.size() > 2 && tokens[0] == "entities";
    const std::string key = isWithinEntity ? tokens[2] : "";
    const EntityId entity = isWithinEntity ? world_.findEntity(tokens[1]) : EntityId();
    const bool isFixture = entity && !world_[entity].item && !world_[entity].loot;
    const bool isOfOneThing =
        isFixture || (isWithinEntity && (tokens[1] == "$self" || tokens[1] == "$actor"));
    const bool isPlain = contains(unmovedByCarrying, key) || world_.catalog().components.contains(key) ||
                         (key == "at" && isFixture) || (key == "wallet" && entity == actor_ && wantsMore);
    allGearMatters_ = allGearMatters_ || !isPlain;
    facts_.healthMatters = facts_.healthMatters || key == "health";
    facts_.readsCoins = facts_.readsCoins || key == "wallet";
    facts_.lidsMatter = facts_.lidsMatter || key == "container";
    if (isPlain && isOfOneThing) {
        return;
    }
    forbidPruning(formatted("a condition reads {}", cite(clause.subject)));
    constexpr auto blindToOrder = std::to_array<std::string_view>({"wallet", "stats", "position"});
    const bool isBlind =
        isOfOneThing && (contains(blindToOrder, key) || (key == "equipment" && tokens.size() > 3));
    facts_.readsNames = facts_.readsNames || !isBlind;
    facts_.readsClock = facts_.readsClock || !isWithinEntity || key == "cooldowns" || key == "buffs";
    if (tokens == Words{"time"} && clause.json.isNumber() &&
        std::abs(clause.json.number()) <= limits::clockSeconds) {
        facts_.moments.insert(facts_.moments.end(),
                              {toMillis(clause.json.number()), toMillis(clause.json.number() + 1)});
    }
    if (key == "position" ||
        (key.empty() && !tokens.empty() && tokens[0] == "entities" && !clause.json.isNull())) {
        lookAtPosition(clause, tokens);
    }
}

void SceneAnalyzer::lookAtPosition(const Clause& clause, const Words& tokens) {
    mayWalk_ = true;
    for (std::size_t axis = 0; axis < coordinates_.size(); ++axis) {
        const bool isThisAxis = tokens.size() == 4 && tokens[3] == std::to_string(axis);
        const Value& value =
            isThisAxis || axis >= clause.json.elements().size() ? clause.json : clause.json.elements()[axis];
        if (isThisAxis || (value.isNumber() && clause.json.isList())) {
            coordinates_.at(axis).insert({value.number(), value.number() - 1, value.number() + 1});
        }
    }
    coordinates_[0].insert(world_[actor_].position[0] + 1);
}

}  // namespace satchel::core
