#pragma once

#include <map>
#include "model/world.hpp"

namespace satchel::core {

struct Odds {
    /// The chance of getting at least one copy.
    double chance = 0;
    double mean = 0;
};

using OddsByItem = std::map<ItemId, Odds>;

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
