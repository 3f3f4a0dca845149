#pragma once

#include <functional>
#include <map>

#include "model/world.hpp"

namespace satchel::core {

struct Odds {
    /// The chance of getting at least one copy.
    double chance = 0;
    double mean = 0;
};

using OddsByItem = std::map<ItemId, Odds>;

/// Whether a roll of the table can give this entry of the table.
inline bool canCome(const LootTable& table, const LootEntry& entry) {
    return entry.count.most > 0 &&
           (entry.chance ? *entry.chance > 0 : entry.weight > 0 && table.rolls.most > 0);
}

/// Twelve digits are enough for the rarest drop, and few enough to hide rounding errors.
double toTwelveDigits(double number);

/// The fewest tries, each with this chance above 0, that give at least one hit with the wanted certainty.
double triesFor(double chance, double certainty);

/// Whether every roll of the table gives the same copies.
bool isCertain(const Catalog& catalog, LootTableId table);

/// Visits each entry with an item that a roll of the table can give, in that table or in one within it.
void forEachPossibleEntry(const Catalog& catalog, LootTableId table,
                          const std::function<void(const LootEntry&)>& visit);

/// Computes the odds of a loot roll without sampling, and caches the result for each table.
class OddsTable {
public:
    explicit OddsTable(const World& world) : world_(world) {}

    /// The odds of each item that a roll of this table can give.
    const OddsByItem& of(LootTableId id);

private:
    OddsByItem of(const LootEntry& entry);

    const World& world_;
    std::map<LootTableId, OddsByItem> known_;
};

}  // namespace satchel::core
