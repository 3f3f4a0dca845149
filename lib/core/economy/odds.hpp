#pragma once

#include <map>
#include "model/world.hpp"

namespace satchel::core {

struct Odds {
    /// Of at least one copy.
    double chance = 0;
    double mean = 0;
};

using OddsByItem = std::map<ItemId, Odds>;

/// Computes what a roll gives, without sampling. It keeps what it has found of each table.
class OddsTable {
public:
    explicit OddsTable(const World& world) : world_(world) {}

    /// Of each item that a roll can give.
    const OddsByItem& of(LootTableId id);

private:
    OddsByItem of(const LootEntry& entry);

    const World& world_;
    std::map<LootTableId, OddsByItem> known_;
};

}  // namespace satchel::core
