#include "audit/rival_loot.hpp"

#include <algorithm>

#include "economy/odds.hpp"
#include "worlds/loot_outcomes.hpp"

namespace satchel::core {

RivalLoot::RivalLoot(const Session& session) : picks_(session.world().catalog().items.size()) {
    const World& world = session.world();
    for (const LootTableId table : tablesRolledInPlay(world)) {
        addPicksOf(world.catalog(), table);
    }
    for (const PastRolls& rolls : listPastRolls(session)) {
        addPicksOf(world.catalog(), rolls.table);
        if (!rolls.canBeReplayed && !isCertain(world.catalog(), rolls.table)) {
            forEachPossibleEntry(world.catalog(), rolls.table,
                                 [&](const LootEntry& entry) { doubtful_.insert(entry.item); });
        }
    }
    for (const EntityId entity : world.entitiesById()) {
        addPicksOf(world.catalog(), world[entity].traits().drops);
    }
}

void RivalLoot::addPicksOf(const Catalog& catalog, LootTableId table) {
    if (!table || !seen_.insert(table).second) {
        return;
    }
    std::map<ItemId, std::set<std::string>> variants;
    const auto note = [&](const LootEntry& entry) { variants[entry.item].insert(entry.data.orEmpty().json); };
    int choices = 0;
    for (const LootEntry& entry : catalog[table].entries) {
        addPicksOf(catalog, entry.table);
        if (entry.chance || entry.nothing || !canCome(catalog[table], entry)) {
            continue;
        }
        ++choices;
        if (entry.table) {
            forEachPossibleEntry(catalog, entry.table, note);
        } else {
            note(entry);
        }
    }
    if (choices > 1) {
        for (const auto& [item, data] : variants) {
            picks_[item.index()].push_back({table, data.size() > 1});
        }
    }
}

bool RivalLoot::use(ItemId item, std::int64_t copies) {
    return !doubtful_.contains(item) && std::ranges::all_of(picks_[item.index()], [&](const Pick& pick) {
        const auto [chosen, isNew] = chosen_.try_emplace(pick.table, item);
        if (isNew) {
            used_.push_back(pick.table);
        }
        return chosen->second == item && !(pick.hasVariants && copies > 1);
    });
}

void RivalLoot::rollBackTo(std::size_t mark) {
    for (; used_.size() > mark; used_.pop_back()) {
        chosen_.erase(used_.back());
    }
}

}  // namespace satchel::core
