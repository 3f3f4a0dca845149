#include "audit/dead_ends/hazards.hpp"

#include <algorithm>

#include "economy/odds.hpp"
#include "economy/side_exchanges.hpp"
#include "rules/name_lookup.hpp"
#include "rules/stats.hpp"
#include "scenes/audit_settings.hpp"
#include "session/condition_judge.hpp"
#include "worlds/assumed_world.hpp"

namespace satchel::core {

namespace {

bool isNegative(const Modifier& modifier) {
    return std::min({modifier.flat, modifier.percent, modifier.more}) < 0;
}

/// Whether wearing, holding or socketing the item lowers some stat that passes the test.
template <class Test>
bool lowersAStat(const ItemDef& item, Test isOfInterest) {
    const auto lowers = [&](const Modifiers& modifiers) {
        return std::ranges::any_of(modifiers, [&](const auto& entry) {
            return isOfInterest(entry.first) && isNegative(entry.second);
        });
    };
    return lowers(item.equip.orEmpty().modifiers) || lowers(item.held.orEmpty().modifiers) ||
           lowers(item.gem.orEmpty().modifiers);
}

bool holdsBack(const Container& container) {
    return std::ranges::any_of(container.rules->filters, [](const Filter& filter) {
        return contains(filter.when, Filter::When::remove) || contains(filter.when, Filter::When::drop);
    });
}

bool isChoosy(const Container& container) {
    return !container.rules->filters.empty() || container.isGrid() || container.rules->hasWeightLimit();
}

void findPrizes(const World& world, const Condition& goal, std::set<ItemId>& prizes) {
    for (const std::vector<Clause>& clauses : goal.alternatives) {
        const Clause& clause = clauses.front();
        if (clauses.size() > 1 || clause.reads() != Clause::Reads::carriedCopies || clause.isNegated ||
            clause.comparison != Comparison::atLeast || clause.number != 1 || !clause.wholeName.empty()) {
            continue;
        }
        if (const auto [name, container] = itemAndContainerOf(world.catalog(), clause); container.empty()) {
            const std::span<const ItemId> items = clause.tag.empty()
                                                      ? itemsCalled(world, name)
                                                      : world.catalog().itemsMatching({.tag = clause.tag});
            prizes.insert(items.begin(), items.end());
        }
    }
}

void findLooseAdding(const World& world, std::map<ItemId, bool>& addedLoosely) {
    for (const SceneHook& hook : listHooks(world)) {
        for (const Parsed<Step>& parsed : hook.steps) {
            const Step& step = parsed.form->innermost();
            bool isTried = false;
            for (const Step* outer = parsed.form.get(); outer != &step; outer = outer->inner.get()) {
                isTried = isTried || outer->verb->traits.inner == InnerStep::runCatchingErrors;
            }
            const bool losesNothing =
                step.find("overflow") != nullptr ||
                (!isTried && step.find("exact") != nullptr && step.find("exact")->number == 1);
            for (const StackRecord& stack :
                 losesNothing ? std::vector<StackRecord>() : exchangeOfHookStep(world, step).gives) {
                if (isTried || stack.count > 1) {
                    bool& isAlways = addedLoosely[stack.item];
                    isAlways = isAlways || isTried || stack.count > world[stack.item].maxStack ||
                               world[stack.item].weight > 0;
                }
            }
        }
    }
}

std::set<ItemId> itemsThatRespawn(const Session& session) {
    const World& world = session.world();
    std::set<LootTableId> tables;
    for (const std::string& entry : session.settings().auditOrDefaults().respawns) {
        for (const EntityId victim : entitiesRespawnedBy(world, entry)) {
            tables.insert(world[victim].traits().drops);
        }
    }
    std::set<ItemId> items;
    for (const LootTableId table : tables) {
        forEachPossibleEntry(world.catalog(), table, [&](const LootEntry& drop) { items.insert(drop.item); });
    }
    return items;
}

}  // namespace

Hazards::Hazards(Session& generous, SearchBudget& budget)
    : relaxation(relax(generous, generous.player(), {generous.settings().goal->form.get()},
                       [&] { budget.checkTime(); })),
      facts(generous.world(), relaxation, generous.player(), generous.settings().goal->form.get()),
      mentions(findMentions(generous)),
      obstacle(facts.obstacle.empty() ? facts.gap : facts.obstacle) {
    const World& world = generous.world();
    const EntityId player = generous.player();
    const auto giveUp = [&](const std::string& cause) { obstacle = obstacle.empty() ? cause : obstacle; };
    for (const Quantity& quantity : relaxation.quantities) {
        if (quantity.kind == QuantityKind::held && quantity.isReachable) {
            obtainable.push_back(quantity.item);
            const Shared<EntitySpec>& blueprint = world[quantity.item].entity;
            hasPouches = hasPouches || (blueprint && (blueprint->inventory || !blueprint->sections.empty()));
        }
    }
    for (const RelaxedAction& action : relaxation.actions) {
        craftable.insert(action.move.recipe);
    }
    findPrizes(world, *generous.settings().goal->form, prizes);
    findLooseAdding(world, addedLoosely);
    unlimited = itemsThatRespawn(generous);

    const auto weakens = [&](ItemId item) { return mayWeaken(world, item); };
    canAlwaysFight = canFightBare(world, player) && !mentions.lowersStats &&
                     std::ranges::none_of(facts.gear, weakens) &&
                     std::ranges::none_of(facts.gear, [&](ItemId item) {
                         return !world[item].hooks.empty() && world[item].equip &&
                                lowersAStat(world[item], [](const auto& /*stat*/) { return true; });
                     });
    const auto isAHindrance = [&](ItemId item) {
        return weakens(item) || lowersAStat(world[item], [](const auto& /*stat*/) { return true; });
    };
    statsAreExact = mentions.readsGear || facts.healthMatters ||
                    (!facts.gearIsOnlyForFights && std::ranges::any_of(facts.gear, isAHindrance));
    for (const ItemId item : obtainable) {
        if (world[player].health && lowersAStat(world[item], [](const std::string& stat) {
                return equalsIgnoringCase(stat, maxHealthStat);
            })) {
            facts.gear.insert(item);
            statsAreExact = true;
        }
    }
    bool hasChoosyGuard = false;
    for (const EntityId id : world.entitiesById()) {
        const Entity& entity = world[id];
        for (const std::string& door : entity.traits().place.orEmpty().doors) {
            doors.insert(world.findEntity(door));
        }
        hasPouches = hasPouches || (entity.item && entity.storage);
        const Order& containers = entity.containers().all;
        hasChoosyGuard =
            hasChoosyGuard ||
            (id != player && guards(world, id) &&
             std::ranges::any_of(containers, [&](ContainerId one) { return isChoosy(world[one]); }));
        const bool isALongFight = id != player && entity.isAlive() && entity.health->current > leastHealth;
        statsAreExact =
            statsAreExact ||
            (isALongFight && (!canAlwaysFight || entity.traits().shop || mentions.named.contains(id)));
    }
    if (std::ranges::any_of(world[player].containers().all,
                            [&](ContainerId id) { return holdsBack(world[id]); })) {
        giveUp("a filter can keep a stack in the player's own containers");
    }
    if (hasPouches && hasChoosyGuard) {
        giveUp("a pouch can carry an item past the filters of a container that keeps it");
    }
    if (statsAreExact && facts.timingMatters) {
        giveUp("it matters just when a buff starts");
    }
}

bool Hazards::guards(const World& world, EntityId entity) const {
    const Entity& thing = world[entity];
    return mentions.guarded.contains(entity) || (thing.holder && !thing.holder->canTakeFrom) ||
           (thing.isMade && (!thing.traits().hooks.empty() || !thing.traits().components.empty())) ||
           std::ranges::any_of(thing.containers().all, [&](ContainerId id) { return holdsBack(world[id]); });
}

bool Hazards::mayWeaken(const World& world, ItemId item) const {
    return std::ranges::any_of(world[item].use.orEmpty().effects, [&](const Effect& effect) {
        const bool isOfHealth =
            effect.type == Effect::Type::heal || equalsIgnoringCase(effect.stat, maxHealthStat);
        return effect.type != Effect::Type::coins && (effect.amount.value_or(0) < 0 || isNegative(effect)) &&
               (isOfHealth || facts.gear.contains(item));
    });
}

}  // namespace satchel::core
