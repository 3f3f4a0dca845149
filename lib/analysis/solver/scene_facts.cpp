#include "solver/scene_facts.hpp"

#include "economy/census.hpp"
#include "economy/side_exchanges.hpp"
#include "model/specs.hpp"
#include "solver/scene_analyzer.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

bool mayRoll(const EntitySpec& blueprint) {
    return blueprint.drops || !blueprint.hooks.empty() || !blueprint.components.empty() ||
           !exchangeOfUnpacking(blueprint).rolls.empty();
}

}  // namespace

SceneAnalysis::SceneAnalysis(const World& world, const Relaxation& relaxation, EntityId player,
                             const Condition* goal)
    : actor(player) {
    SceneAnalyzer(world, actor, *this).run(relaxation, goal);
}

void SceneAnalyzer::forbidPruning(const std::string& cause) {
    facts_.obstacle = facts_.obstacle.empty() ? cause : facts_.obstacle;
}

void SceneAnalyzer::run(const Relaxation& relaxation, const Condition* goal) {
    forbidPruning(relaxation.unknown);
    for (const Quantity& quantity : relaxation.quantities) {
        if (quantity.item && quantity.isReachable) {
            items_.insert(quantity.item);
        }
    }
    if (!relaxation.unknown.empty()) {
        forEachItem(world_, [&](ItemId id, const ItemDef& /*item*/) { items_.insert(id); });
    }
    if (goal != nullptr) {
        lookAt(*goal, DesiredTruth::ifTrue, true);
    }
    for (const EntityId entity : world_.entitiesById()) {
        const Entity& thing = world_[entity];
        if (thing.profile) {
            lookAt(*thing.profile, thing.item.item, entity == actor_);
        }
        if (thing.loot && !onlyTalks(stepsOf(thing.traits(), Hook::take))) {
            mayWalk_ = true;
        }
        hasFoes_ = hasFoes_ || (thing.health && entity != actor_);
    }
    // So far only the hooks of entities have been analysed. Such a hook is not tied to one item, so if the
    // hook alters copies, the copies may be of any item.
    const bool altersAnyItem = altersCopies_;
    for (const ItemId item : items_) {
        lookAt(item);
        if (altersAnyItem && world_[item].maxStack > 1) {
            setApart_.insert(item);
        }
    }
    for (const Quantity& made : relaxation.quantities) {
        if (made.kind == QuantityKind::made && made.isReachable) {
            facts_.idsDecideRolls = facts_.idsDecideRolls || mayRoll(*world_[made.item].entity);
        }
    }
    facts_.idsDecideRolls =
        !world_.catalog().lootTables.empty() && (facts_.idsDecideRolls || !relaxation.unknown.empty());
    lookAtActions(relaxation);
    varied_ = relaxation.variedItems;
    lookAtCopiesSetApart();
    findGear();
    conclude();
    lookAtBags();
}

void SceneAnalyzer::lookAt(ItemId id) {
    const ItemDef& item = world_[id];
    for (const auto& [hook, steps] : item.hooks) {
        const bool hadAltered = std::exchange(altersCopies_, false);
        // Only a `use` hook is sure to run as the player. The item's other hooks may run as another entity,
        // such as an entity that wears the item.
        lookAt(steps, {.runsAsPlayer = hook == ItemHook::use});
        if (item.maxStack > 1 && altersCopies_) {
            setApart_.insert(id);
        }
        if (item.maxStack > 1 && hook != ItemHook::use) {
            facts_.nonMonotonic.insert(id);
        }
        altersCopies_ = altersCopies_ || hadAltered;

        if (hook != ItemHook::use && !onlyTalks(steps)) {
            facts_.nonMonotonic.insert(id);
        }
    }
    if (item.entity) {
        lookAt(*item.entity, id);
        hasFoes_ = hasFoes_ || item.entity->health;
    }
}

void SceneAnalyzer::lookAt(const Profile& profile, ItemId portableAs, bool isThePlayers) {
    if (portableAs && (profile.place || profile.shop)) {
        forbidPruning(formatted("{} can be carried, and is a place or a shop", world_[portableAs].id));
    }
    for (std::size_t index = 0; index < hookNames.size(); ++index) {
        const auto hook = static_cast<Hook>(index);
        const HookSteps steps =
            hook != Hook::list && profile.hasHook(hook) ? stepsOf(profile, hook) : HookSteps();
        if (onlyTalks(steps)) {
            continue;
        }
        if (hook == Hook::tick) {
            lookAtTicks(steps, isThePlayers);
        }
        mayWalk_ = mayWalk_ || hook == Hook::change;
        if (hook == Hook::take || hook == Hook::drop || hook == Hook::change) {
            forbidPruning(formatted("a `{}` hook, which any stack can set off", hookNames.at(index)));
        }
        if (portableAs) {
            facts_.nonMonotonic.insert(portableAs);
        }
        lookAt(steps, {.refusalIsIgnored = hook == Hook::tick});
    }
}

void SceneAnalyzer::lookAtActions(const Relaxation& relaxation) {
    std::set<RecipeId> recipes;
    for (const RelaxedAction& action : relaxation.actions) {
        if (action.move.recipe) {
            recipes.insert(action.move.recipe);
        }
    }
    for (std::size_t index = 0; !relaxation.unknown.empty() && index < world_.catalog().recipes.size();
         ++index) {
        recipes.emplace(index);
    }
    for (const RecipeId id : recipes) {
        const Recipe& recipe = world_.catalog()[id];
        if (recipe.requirement) {
            lookAt(*recipe.requirement->form, DesiredTruth::ifTrue, true);
        }
        for (const Ingredient& input : recipe.exchange.takes) {
            std::ranges::copy(world_.catalog().itemsMatching(input),
                              std::inserter(facts_.spentInOrder, facts_.spentInOrder.end()));
        }
        // The craft rule, not the player, chooses which copy of a tool loses durability. The player may gain
        // by protecting a copy, for example by leaving it in a chest, so holding more copies is not always
        // better.
        for (const Ingredient& tool : recipe.exchange.keeps) {
            for (const ItemId item :
                 tool.wear > 0 ? world_.catalog().itemsMatching(tool) : std::span<const ItemId>()) {
                facts_.nonMonotonic.insert(item);
            }
        }
        facts_.addsLoosely = facts_.addsLoosely || !recipe.exchange.rolls.empty();
    }
    const auto isPaidFor = [&](const RelaxedAction& action) {
        return action.move.kind != nullptr &&
               (action.move.kind->purpose == Purpose::buys || action.move.kind->purpose == Purpose::sells ||
                (action.move.recipe && world_.catalog()[action.move.recipe].coins > 0));
    };
    allGearMatters_ = allGearMatters_ || facts_.wantsFewerCoins;
    const bool coinsMatter =
        facts_.readsCoins ||
        std::ranges::any_of(relaxation.actions,
                            [&](const RelaxedAction& action) {
                                return std::ranges::any_of(action.needs, [&](const Need& need) {
                                    return relaxation[need.quantity].kind == QuantityKind::coins;
                                });
                            }) ||
        std::ranges::any_of(relaxation.actions, isPaidFor);
    facts_.hasTicks = facts_.hasTicks || (ticksPay_ && coinsMatter) || (ticksHeal_ && facts_.healthMatters) ||
                      ((ticksPay_ || ticksHeal_) && !facts_.obstacle.empty());
    if (facts_.wantsFewerCoins && std::ranges::any_of(relaxation.actions, isPaidFor)) {
        forbidPruning("it may help to have fewer coins");
    }
}

/// Adds the items in `setApart_` to `SceneAnalysis::nonMonotonic`, the items for which more copies are not
/// always better. A hook may alter a single copy of such an item, and that copy then has to leave its stack.
/// If the bag is full, the copy falls to the ground, so the player has dropped it without spending a step.
/// The search of only the relevant moves enlarges the bags, so it never sees this free drop. `forbidPruning`
/// therefore rules that search out if the drop could help: if the item was already in `nonMonotonic`, or if a
/// condition may depend on which things lie nearby.
void SceneAnalyzer::lookAtCopiesSetApart() {
    for (const ItemId item : setApart_) {
        const bool isMoreAlwaysBetter = facts_.nonMonotonic.insert(item).second;
        if (!isMoreAlwaysBetter || looksNear_) {
            forbidPruning(formatted("a hook alters single copies of {}, which may fall to the ground",
                                    world_[item].id));
        }
    }
}

void SceneAnalyzer::conclude() {
    int timedBuffs = 0;
    bool hasCooldowns = false;
    for (const ItemId id : items_) {
        const ItemDef& item = world_[id];
        const std::vector<Effect>& effects = item.use.orEmpty().effects;
        timedBuffs +=
            facts_.gear.contains(id) &&
                    std::ranges::any_of(effects, [](const Effect& effect) { return !!effect.duration; })
                ? 1
                : 0;
        hasCooldowns = hasCooldowns || item.use.orEmpty().cooldown > Millis{0};
        // Equipping, socketing and using a charge each act on a whole stack. Splitting the stack first may
        // therefore help. Listing the item in `nonMonotonic` makes the search try such splits.
        const bool isPartedForGear = facts_.gear.contains(id) && (item.equip || item.sockets);
        if ((item.maxStack > 1 && (isPartedForGear || item.maxCharges)) ||
            (item.entity && (movesThings_ || looksNear_))) {
            facts_.nonMonotonic.insert(id);
        }
        if (removed_.contains(id) && (varied_.contains(id) || item.maxCharges || item.sockets ||
                                      item.entity || !item.standIn.empty() || altersCopies_)) {
            forbidPruning(formatted("a hook removes {}, whose copies can differ", item.id));
        }
    }
    if (movesThings_ || looksNear_) {
        for (const EntityId entity : world_.entitiesById()) {
            if (world_[entity].item) {
                facts_.nonMonotonic.insert(world_[entity].item.item);
            }
        }
    }
    if (facts_.addsLoosely && !facts_.nonMonotonic.empty()) {
        forbidPruning("a hook or a recipe adds what may not fit, and more is not always better");
    }
    facts_.timingMatters =
        facts_.readsClock || (timedBuffs > 0 && (facts_.hasTicks || (timedBuffs > 1 && hasCooldowns)));
    facts_.lidsMatter = facts_.lidsMatter || !facts_.nonMonotonic.empty();
    facts_.orderMatters = facts_.orderMatters || facts_.readsNames;
    facts_.spentInOrder.insert(removed_.begin(), removed_.end());

    if (!mayWalk_) {
        return;
    }
    constexpr std::size_t mostPoints = 64;
    std::set<Point> points;
    for (std::size_t axis = 0; axis < coordinates_.size(); ++axis) {
        coordinates_.at(axis).insert(world_[actor_].position.at(axis));
    }
    for (const double x : coordinates_[0]) {
        for (const double y : coordinates_[1]) {
            for (auto z = coordinates_[2].begin(); z != coordinates_[2].end() && points.size() < mostPoints;
                 ++z) {
                points.insert({x, y, *z});
            }
        }
    }
    for (const EntityId entity : world_.entitiesById()) {
        points.insert(world_[entity].position);
    }
    facts_.points.assign(points.begin(), points.end());
    // The search walks only to `points`, so it may miss a plan that needs another point. The exception is a
    // scene with a single point: all entities are at the same position, and no condition reads a position.
    if (points.size() > 1 && facts_.gap.empty()) {
        facts_.gap = "it tries only some of the points that a player can walk to";
    }
}

void SceneAnalyzer::lookAtBags() {
    const Storage& storage = world_[actor_].containers();

    if (!storage.hand.empty() &&
        std::ranges::any_of(facts_.gear, [&](ItemId item) { return !!world_[item].held; })) {
        forbidPruning("what is in hand depends on where each stack lies");
    }
    if (storage.carried.empty() && storage.equipment) {
        forbidPruning("the player has no bag, and can own only what is worn");
    }
    if (std::ssize(storage.worn) > (storage.equipment ? 1 : 0)) {
        forbidPruning("what is worn depends on where each stack lies");
    }
    if (std::ranges::any_of(storage.carried,
                            [&](ContainerId id) { return !world_[id].rules->overrides.empty(); })) {
        forbidPruning("a container of the player's has `overrides`");
    }
}

}  // namespace satchel::core
