#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "model/stack.hpp"

namespace satchel::core {

/// An inclusive range in which every whole number is equally likely.
struct Range {
    int least = 1;
    int most = 1;

    bool operator==(const Range&) const = default;
};

struct LootEntry {
    ItemId item;
    LootTableId table;
    bool nothing = false;
    std::optional<double> chance;
    double weight = 1;
    Range count;
    Shared<CopyData> data;
    SourcePosition position;

    static void declare(auto& field) {
        field("item", &LootEntry::item, kind::Item{}, Analysis::models, "Copies of this item.",
              {.isShorthand = true});
        field("table", &LootEntry::table, kind::LootTable{}, Analysis::models, "A roll of this table.");
        field("nothing", &LootEntry::nothing, kind::Flag{}, Analysis::models, "No loot.");
        field("chance", &LootEntry::chance, kind::Real{0, 1}, Analysis::models,
              "It is tried once, on its own, and is never picked.");
        field("weight", &LootEntry::weight, kind::Real{0}, Analysis::models, "Its share of the picks.");
        field("count", &LootEntry::count, kind::Range{}, Analysis::models,
              "The copies, or the rolls of the table.");
        field("data", &LootEntry::data, kind::Data{}, Analysis::models, "The data of those copies.");
    }
};

/// The most that one roll can produce, including its nested tables.
struct RollSize {
    double draws = 0;
    double copies = 0;
    int levels = 1;

    bool isWithinLimits(int times = 1) const {
        return draws * times <= limits::drawsInARoll && copies * times <= limits::copiesInARoll;
    }
};

struct LootTable {
    std::string id;
    Range rolls;
    std::vector<LootEntry> entries;
    Value meta;

    /// Indexes of entries: `tried` lists the entries that have a chance, and `picked` those that are picked
    /// by weight.
    std::vector<std::size_t> tried;
    std::vector<std::size_t> picked;
    /// The cumulative weight of each entry of `picked`, including the entry's own weight.
    std::vector<double> weightUpTo;
    RollSize size;
    /// Whether the loader has made the table of a recipe's rolled outputs. No scene or step can name such a
    /// table.
    bool isOfARecipe = false;

    static void declare(auto& field) {
        field("rolls", &LootTable::rolls, kind::Range{}, Analysis::models,
              "How many picks are made by weight.");
        field("entries", &LootTable::entries, kind::Records{.most = limits::lootEntries}, Analysis::models,
              "What it can give.");
        field("meta", &LootTable::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

/// How often one source has rolled each table, by the table's id.
using RollCounts = std::map<std::string, std::int64_t, std::less<>>;

namespace kind {
using RollCounts = Map<Text, Whole>;
}

}  // namespace satchel::core
