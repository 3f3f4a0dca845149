#include "economy/odds.hpp"

#include <set>

#include "base/formatted.hpp"
#include "base/numbers.hpp"

namespace satchel::core {

namespace {

// These functions work with the chance of a hit, not of a miss, so that a small chance keeps its precision.
// They avoid pow, whose last digit differs between systems.

double eitherOf(double one, double other) {
    return one + other - one * other;
}

struct Tries {
    /// The chance of at least one hit in `count` tries.
    double hit = 0;
    /// The sum of the chances of at least one hit in k tries, for k from 0 to `count` - 1.
    double sumBefore = 0;
    double count = 0;

    Tries then(const Tries& later) const {
        return {eitherOf(hit, later.hit), sumBefore + later.count * hit + (1 - hit) * later.sumBefore,
                count + later.count};
    }
};

Tries repeated(double chance, int times) {
    Tries all;
    for (Tries doubled{chance, 0, 1}; times > 0; times /= 2, doubled = doubled.then(doubled)) {
        all = times % 2 == 1 ? all.then(doubled) : all;
    }
    return all;
}

Odds repeated(Odds once, Range times) {
    const Tries spread = repeated(once.chance, times.most - times.least + 1);
    return {eitherOf(repeated(once.chance, times.least).hit, spread.sumBefore / spread.count),
            once.mean * (times.least + times.most) / 2};
}

}  // namespace

double toTwelveDigits(double number) {
    return parseNumber(formatted("{:.11e}", number)).value_or(number);
}

double triesFor(double chance, double certainty) {
    // The tolerance lets a chance of exactly 0.9 reach a certainty of 0.9, whatever the rounding.
    const double enough = certainty - 1e-13;
    std::vector<Tries> doublings = {{chance, 0, 1}};
    while (doublings.back().hit < enough && doublings.size() < std::numeric_limits<double>::max_exponent) {
        doublings.push_back(doublings.back().then(doublings.back()));
    }
    Tries tooFew;
    for (auto more = doublings.rbegin(); more != doublings.rend(); ++more) {
        tooFew = tooFew.then(*more).hit < enough ? tooFew.then(*more) : tooFew;
    }
    return tooFew.count + 1;
}

namespace {

/// Whether the test holds for the table, and for each table that a roll of it can come to.
bool holdsForTablesWithin(const Catalog& catalog, LootTableId table, const auto& test) {
    std::set<LootTableId> seen = {table};
    for (std::vector<LootTableId> tables = {table}; !tables.empty();) {
        const LootTable& inner = catalog[tables.back()];
        tables.pop_back();
        if (!test(inner)) {
            return false;
        }
        for (const LootEntry& entry : inner.entries) {
            if (entry.table && canCome(inner, entry) && seen.insert(entry.table).second) {
                tables.push_back(entry.table);
            }
        }
    }
    return true;
}

}  // namespace

bool isCertain(const Catalog& catalog, LootTableId table) {
    return holdsForTablesWithin(catalog, table, [](const LootTable& inner) {
        int picks = 0;
        return std::ranges::none_of(inner.entries, [&](const LootEntry& entry) {
            picks += !entry.chance && entry.weight > 0 && inner.rolls.most > 0 ? 1 : 0;
            return picks > 1 || (picks > 0 && inner.rolls.least != inner.rolls.most) ||
                   (canCome(inner, entry) &&
                    (entry.chance.value_or(1) < 1 || entry.count.least != entry.count.most));
        });
    });
}

void forEachPossibleEntry(const Catalog& catalog, LootTableId table,
                          const std::function<void(const LootEntry&)>& visit) {
    holdsForTablesWithin(catalog, table, [&](const LootTable& inner) {
        for (const LootEntry& entry : inner.entries) {
            if (entry.item && canCome(inner, entry)) {
                visit(entry);
            }
        }
        return true;
    });
}

OddsByItem OddsTable::of(const LootEntry& entry) {
    OddsByItem odds = entry.table ? of(entry.table) : OddsByItem();
    if (entry.item && !world_[entry.item].retired) {
        odds[entry.item] = {1, 1};
    }
    for (auto& [item, one] : odds) {
        one = repeated(one, entry.count);
    }
    return odds;
}

const OddsByItem& OddsTable::of(LootTableId id) {
    if (const auto found = known_.find(id); found != known_.end()) {
        return found->second;
    }
    const LootTable& table = world_.catalog()[id];
    OddsByItem odds;
    for (const std::size_t index : table.picked) {
        const double share = table.entries[index].weight / table.weightUpTo.back();
        for (const auto& [item, one] : of(table.entries[index])) {
            odds[item].chance += share * one.chance;
            odds[item].mean += share * one.mean;
        }
    }
    for (auto& [item, pick] : odds) {
        pick = repeated(pick, table.rolls);
    }
    for (const std::size_t index : table.tried) {
        const double chance = *table.entries[index].chance;
        for (const auto& [item, one] : of(table.entries[index])) {
            odds[item].chance = eitherOf(odds[item].chance, chance * one.chance);
            odds[item].mean += chance * one.mean;
        }
    }
    std::erase_if(odds, [](const auto& entry) { return entry.second.mean == 0; });
    return known_[id] = std::move(odds);
}

}  // namespace satchel::core
