#pragma once

#include <functional>
#include <map>

#include "model/world.hpp"

namespace satchel::core {

/// Copies that are alike: an item with its data.
struct CopyKind {
    ItemId item;
    Shared<CopyData> data;

    bool operator==(const CopyKind& other) const { return (*this <=> other) == 0; }
    std::strong_ordering operator<=>(const CopyKind& other) const {
        return std::tie(item, data.orEmpty().json) <=> std::tie(other.item, other.data.orEmpty().json);
    }
};

/// The copies that some rolls of loot give. No count is above the most that a stack can have.
using Haul = std::map<CopyKind, int>;

void addTo(Haul& haul, const CopyKind& kind, std::int64_t copies);

/// Appends a table that always gives the haul, and returns the table's id.
LootTableId addTableThatGives(Catalog& catalog, const Haul& haul);
LootTable tableThatGives(const Haul& haul, const std::string& id);

/// Computes the most copies of each kind that one roll can give. No single roll need give them all.
class MaximalHauls {
public:
    explicit MaximalHauls(const Catalog& catalog) : catalog_(catalog) {}

    const Haul& of(LootTableId id);

private:
    Haul of(const LootEntry& entry);

    const Catalog& catalog_;
    std::map<LootTableId, Haul> known_;
};

/// Lists the different hauls that rolls can really give, counting only the items that matter.
class PossibleHauls {
public:
    static constexpr std::size_t mostListed = 64;

    /// With `onlyBest`, a haul is left out if another has as much of everything.
    PossibleHauls(const Catalog& catalog, std::function<bool(ItemId)> matters, bool onlyBest)
        : catalog_(catalog), matters_(std::move(matters)), onlyBest_(onlyBest) {}

    std::vector<Haul> of(LootTableId id, int rolls);
    /// Whether some list was cut short at `mostListed`.
    bool isCut() const { return isCut_; }

private:
    using Hauls = std::vector<Haul>;

    const Hauls& of(LootTableId id);
    Hauls of(const LootEntry& entry);
    void include(Hauls& hauls, const Haul& haul);
    Hauls sumsOf(const Hauls& some, const Hauls& others);
    Hauls repeated(const Hauls& once, Range times);

    const Catalog& catalog_;
    std::function<bool(ItemId)> matters_;
    bool onlyBest_;
    bool isCut_ = false;
    std::map<LootTableId, Hauls> known_;
};

}  // namespace satchel::core
