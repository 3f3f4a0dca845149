#include "audit/rival_loot.hpp"

#include <algorithm>

#include "economy/odds.hpp"
#include "economy/side_exchanges.hpp"
#include "worlds/loot_outcomes.hpp"

namespace satchel::core {

namespace {

/// Whether a copy of the item can give the player other things, from its containers or by its own rules.
bool mayGiveMore(const ItemDef& item) {
    if (!item.entity) {
        return false;
    }
    const Exchange contents = exchangeOfUnpacking(*item.entity);
    return !contents.gives.empty() || !contents.rolls.empty() || item.entity->drops || item.entity->shop ||
           !item.entity->hooks.empty() || !item.entity->components.empty();
}

/// The entry's item, and the gems in it.
std::vector<ItemId> itemAndGemsOf(const LootEntry& entry) {
    std::vector<ItemId> items = {entry.item};
    std::ranges::transform(entry.data.orEmpty().sockets, std::back_inserter(items), &StackRecord::item);
    return items;
}

}  // namespace

RivalLoot::RivalLoot(const Session& session) : picks_(session.world().catalog().items.size()) {
    const World& world = session.world();
    for (const LootTableId table : tablesRolledInPlay(world)) {
        addPicksOf(world.catalog(), table);
    }
    for (const PastRolls& rolls : listPastRolls(session)) {
        addPicksOf(world.catalog(), rolls.table);
        if (!rolls.canBeReplayed && !isCertain(world.catalog(), rolls.table)) {
            doubtItemsOf(world.catalog(), rolls.table);
        }
    }
    for (const EntityId entity : world.entitiesById()) {
        addPicksOf(world.catalog(), world[entity].traits().drops);
    }
}

void RivalLoot::doubtItemsOf(const Catalog& catalog, LootTableId table) {
    forEachPossibleEntry(catalog, table, [&](const LootEntry& entry) {
        std::ranges::copy(itemAndGemsOf(entry), std::inserter(doubtful_, doubtful_.end()));
        doubtsEverything_ = doubtsEverything_ || mayGiveMore(catalog[entry.item]);
    });
}

void RivalLoot::addPicksOf(const Catalog& catalog, LootTableId table) {
    if (!table || !seen_.insert(table).second) {
        return;
    }
    std::vector<const LootEntry*> rivals;
    const auto note = [&](const LootEntry& entry) { rivals.push_back(&entry); };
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
    if (choices < 2) {
        return;
    }
    std::map<ItemId, std::set<std::string>> variants;
    for (const LootEntry* entry : rivals) {
        for (const ItemId item : itemAndGemsOf(*entry)) {
            variants[item].insert(entry->data.orEmpty().json);
        }
        doubtsEverything_ = doubtsEverything_ || mayGiveMore(catalog[entry->item]);
    }
    for (const auto& [item, data] : variants) {
        picks_[item.index()].push_back({table, data.size() > 1});
    }
}

bool RivalLoot::use(ItemId item, std::int64_t copies) {
    return !doubtsEverything_ && !doubtful_.contains(item) &&
           std::ranges::all_of(picks_[item.index()], [&](const Pick& pick) {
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
