#include "worlds/loot_outcomes.hpp"

#include <algorithm>

#include "economy/odds.hpp"
#include "economy/side_exchanges.hpp"
#include "model/undoing.hpp"
#include "worlds/mentions.hpp"

namespace satchel::core {

namespace {

struct RollsInPlay {
    /// For each table, how many rolls play can make. Two stands for any greater number.
    std::map<LootTableId, int> counts;
    /// The entities that a hook may bring back to life.
    std::set<EntityId> revived;
};

RollsInPlay findRollsInPlay(const World& world, EntityId player) {
    RollsInPlay found;
    const std::vector<SceneHook> hooks = listHooks(world);
    for (const SceneHook& hook : hooks) {
        forEachStepOf(hook, [&](const Step& step, std::string_view doer) {
            if (step.verb->traits.effect == VerbEffect::heals) {
                const std::vector<EntityId> healed =
                    entitiesNamedIn(world, player, hook, targetOf(step, doer));
                found.revived.insert(healed.begin(), healed.end());
            }
        });
    }
    for (const SceneHook& hook : hooks) {
        const bool runsOnce = hook.is(Hook::death) && hook.entity && !found.revived.contains(hook.entity);
        for (const Parsed<Step>& step : hook.steps) {
            for (const LootRolls& rolls : exchangeOfHookStep(world, *step.form).rolls) {
                found.counts[rolls.table] += runsOnce ? 1 : 2;
            }
        }
    }
    for (const Recipe& recipe : world.catalog().recipes) {
        for (const LootRolls& rolls : recipe.exchange.rolls) {
            found.counts[rolls.table] = 2;
        }
    }
    forEachItem(world, [&](ItemId /*id*/, const ItemDef& item) {
        for (const LootRolls& rolls :
             item.entity ? exchangeOfUnpacking(*item.entity).rolls : std::vector<LootRolls>()) {
            found.counts[rolls.table] = 2;
        }
        if (item.entity && item.entity->drops) {
            found.counts[item.entity->drops] = 2;
        }
    });
    return found;
}

}  // namespace

std::set<LootTableId> tablesRolledInPlay(const World& world) {
    std::set<LootTableId> tables;
    for (const auto& [table, count] : findRollsInPlay(world, {}).counts) {
        tables.insert(table);
    }
    return tables;
}

LootOutcomes::LootOutcomes(const Session& session, const std::function<bool(ItemId)>& matters, bool onlyBest)
    : session_(session),
      matters_(matters),
      possible_(session.world().catalog(), matters, onlyBest),
      maximal_(session.world().catalog()) {
    const World& world = session.world();
    const RollsInPlay inPlay = findRollsInPlay(world, session.player());
    namedVictims_ = findMentions(session).named;
    World replayed = world;
    for (const PastRolls& rolls : listPastRolls(session)) {
        const Undoing undoing(replayed);
        const Haul given = rolls.areContents ? haulOf(replayed, rolls) : Haul();
        if (rolls.areContents && rolls.canBeReplayed && takeFromPastRolls(replayed, rolls, given)) {
            addSite({.table = rolls.table, .past = rolls, .given = given}, rolls.count, true);
        } else if (possible_.of(rolls.table, 1) != std::vector<Haul>{{}} &&
                   !isCertain(world.catalog(), rolls.table)) {
            gap_ = formatted("the loot table {} has already been rolled, and {}",
                             world.catalog()[rolls.table].id,
                             rolls.roller && !rolls.canBeReplayed ? "too often to replay"
                                                                  : "its loot may have moved since");
        }
    }
    for (const EntityId id : world.entitiesById()) {
        const bool mayRevive = inPlay.revived.contains(id);
        if (world[id].traits().drops && (world[id].isAlive() || mayRevive)) {
            addSite({.table = world[id].traits().drops, .victim = id}, 1, !mayRevive);
        }
    }
    for (const auto& [table, count] : inPlay.counts) {
        addSite({.table = table}, 1, count == 1);
    }
    listOutcomes();
    if (gap_.empty() && possible_.isCut()) {
        gap_ = formatted("one roll of loot can turn out in more than {} ways that matter",
                         PossibleHauls::mostListed);
    }
}

void LootOutcomes::addSite(RollSite site, int rolls, bool isRolledOnce) {
    const Catalog& catalog = session_.world().catalog();
    site.hauls = possible_.of(site.table, rolls);
    if (isCertain(catalog, site.table)) {
        return;
    }
    if (site.hauls.size() > 1 && !isRolledOnce) {
        gap_ = formatted("the loot table {} can be rolled any number of times", catalog[site.table].id);
    }
    sites_.push_back(std::move(site));
}

bool LootOutcomes::areTwins(const RollSite& one, const RollSite& other) const {
    const World& world = session_.world();
    const auto isPlain = [&](EntityId id) {
        return id && !world[id].storage && !world[id].item && world[id].traits().hooks.empty() &&
               world[id].traits().components.empty() && !namedVictims_.contains(id);
    };
    return one.table == other.table && isPlain(one.victim) && isPlain(other.victim) &&
           world[one.victim].at == world[other.victim].at;
}

void LootOutcomes::listOutcomes() {
    if (std::ranges::all_of(sites_,
                            [](const RollSite& site) { return site.hauls == std::vector<Haul>{{}}; })) {
        return;
    }
    std::ranges::stable_sort(sites_, {}, [&](const RollSite& site) {
        return std::pair(site.table, site.victim ? session_.world()[site.victim].at : EntityId());
    });
    // Twins can exchange their hauls without any effect, so their choices are listed in ascending order only.
    std::vector<std::size_t> choices(sites_.size());
    const auto advance = [&] {
        std::size_t site = sites_.size();
        while (site > 0 && choices[site - 1] + 1 == sites_[site - 1].hauls.size()) {
            --site;
        }
        for (std::size_t later = site; site > 0 && later <= sites_.size(); ++later) {
            choices[later - 1] = later == site                                    ? choices[later - 1] + 1
                                 : areTwins(sites_[later - 2], sites_[later - 1]) ? choices[later - 2]
                                                                                  : 0;
        }
        return site > 0;
    };
    bool hasMore = true;
    for (; hasMore && outcomes_.size() < mostOutcomes; hasMore = advance()) {
        outcomes_.push_back(choices);
    }
    if (!hasMore) {
        return;
    }
    gap_ = formatted("the rolls of loot can turn out in more than {} ways that matter", mostOutcomes);
    // The list is then only a sample. An outcome in which the sites differ is the likeliest to give
    // everything.
    for (std::size_t outcome = 0; outcome < mostOutcomes / 2; ++outcome) {
        for (std::size_t site = 0; site < sites_.size(); ++site) {
            outcomes_[outcome][site] = (site / (outcome / 4 + 1) + outcome) % sites_[site].hauls.size();
        }
    }
}

Session LootOutcomes::sessionOf(std::size_t outcome) const {
    Session session = session_.independentCopy();
    World& world = session.world();
    Catalog catalog = world.catalog();
    const auto withTheRest = [&](Haul haul, LootTableId table, int rolls) {
        for (const auto& [kind, count] : maximal_.of(table)) {
            addTo(haul, kind, matters_(kind.item) ? 0 : std::int64_t{count} * rolls);
        }
        return haul;
    };
    for (std::size_t index = 0; index < sites_.size(); ++index) {
        const RollSite& site = sites_[index];
        const Haul haul =
            withTheRest(site.hauls[outcomes_[outcome][index]], site.table, site.past ? site.past->count : 1);
        if (site.past) {
            takeFromPastRolls(world, *site.past, site.given);
            addToPastRolls(world, *site.past, haul);
        } else if (site.victim) {
            const LootTableId table = addTableThatGives(catalog, haul);
            world.update(site.victim, [&](Entity& victim) { victim.profile.edit().drops = table; });
        } else {
            catalog.lootTables[site.table.index()] = tableThatGives(haul, catalog[site.table].id);
        }
    }
    world.extendCatalog(Shared(std::move(catalog)));
    return session;
}

}  // namespace satchel::core
