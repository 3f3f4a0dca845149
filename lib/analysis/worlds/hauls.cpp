#include "worlds/hauls.hpp"

#include <algorithm>

#include "base/formatted.hpp"
#include "economy/odds.hpp"

namespace satchel::core {

namespace {

bool covers(const Haul& more, const Haul& less) {
    return std::ranges::all_of(less, [&](const auto& entry) {
        const auto found = more.find(entry.first);
        return found != more.end() && found->second >= entry.second;
    });
}

}  // namespace

void addTo(Haul& haul, const CopyKind& kind, std::int64_t copies) {
    if (copies > 0) {
        int& count = haul[kind];
        count = static_cast<int>(std::min<std::int64_t>(count + copies, limits::count));
    }
}

LootTable tableThatGives(const Haul& haul, const std::string& id) {
    LootTable table;
    table.id = id;
    for (const auto& [kind, count] : haul) {
        table.tried.push_back(table.entries.size());
        table.entries.push_back({kind.item, {}, false, 1, 1, {count, count}, kind.data, {}});
        table.size.copies = std::max<double>(table.size.copies, count);
    }
    return table;
}

LootTableId addTableThatGives(Catalog& catalog, const Haul& haul) {
    // The tables must stay sorted by id, and no scene's id sorts after this prefix.
    const LootTableId id(catalog.lootTables.size());
    catalog.lootTables.push_back(tableThatGives(haul, formatted("\xff{:010}", id.index())));
    return id;
}

Haul MaximalHauls::of(const LootEntry& entry) {
    Haul haul;
    for (const auto& [kind, count] : entry.table ? of(entry.table) : Haul()) {
        addTo(haul, kind, std::int64_t{count} * entry.count.most);
    }
    if (entry.item) {
        addTo(haul, {entry.item, entry.data}, entry.count.most);
    }
    return haul;
}

const Haul& MaximalHauls::of(LootTableId id) {
    if (const auto found = known_.find(id); found != known_.end()) {
        return found->second;
    }
    const LootTable& table = catalog_[id];
    Haul ofOnePick;
    Haul haul;
    for (const LootEntry& entry : table.entries) {
        for (const auto& [kind, count] : canCome(table, entry) ? of(entry) : Haul()) {
            if (entry.chance) {
                addTo(haul, kind, count);
            } else {
                ofOnePick[kind] = std::max(ofOnePick[kind], count);
            }
        }
    }
    for (const auto& [kind, count] : ofOnePick) {
        addTo(haul, kind, std::int64_t{count} * table.rolls.most);
    }
    return known_[id] = std::move(haul);
}

void PossibleHauls::include(Hauls& hauls, const Haul& haul) {
    if (std::ranges::any_of(
            hauls, [&](const Haul& known) { return onlyBest_ ? covers(known, haul) : known == haul; })) {
        return;
    }
    std::erase_if(hauls, [&](const Haul& known) { return onlyBest_ && covers(haul, known); });
    if (hauls.size() < mostListed) {
        hauls.push_back(haul);
    } else {
        isCut_ = true;
    }
}

PossibleHauls::Hauls PossibleHauls::sumsOf(const Hauls& some, const Hauls& others) {
    Hauls sums;
    for (const Haul& one : some) {
        for (Haul sum : others) {
            for (const auto& [kind, count] : one) {
                addTo(sum, kind, count);
            }
            include(sums, sum);
        }
    }
    return sums;
}

PossibleHauls::Hauls PossibleHauls::repeated(const Hauls& once, Range times) {
    // Repeats by doubling, because a count may be a million.
    const auto power = [&](Hauls doubled, int count) {
        Hauls all = {{}};
        for (; count > 0; count /= 2) {
            all = count % 2 == 1 ? sumsOf(all, doubled) : all;
            doubled = count > 1 ? sumsOf(doubled, doubled) : doubled;
        }
        return all;
    };
    Hauls orNothing = once;
    include(orNothing, {});
    return sumsOf(power(once, times.least), power(orNothing, times.most - times.least));
}

PossibleHauls::Hauls PossibleHauls::of(const LootEntry& entry) {
    if (entry.table) {
        return repeated(of(entry.table), entry.count);
    }
    return entry.item && matters_(entry.item) ? repeated({{{{entry.item, entry.data}, 1}}}, entry.count)
                                              : Hauls{{}};
}

const PossibleHauls::Hauls& PossibleHauls::of(LootTableId id) {
    if (const auto found = known_.find(id); found != known_.end()) {
        return found->second;
    }
    const LootTable& table = catalog_[id];
    Hauls ofOnePick;
    Hauls all = {{}};
    for (const LootEntry& entry : table.entries) {
        if (entry.chance.value_or(entry.weight) <= 0) {
            continue;
        }
        Hauls own = of(entry);
        if (!entry.chance) {
            std::ranges::for_each(own, [&](const Haul& haul) { include(ofOnePick, haul); });
            continue;
        }
        if (*entry.chance < 1) {
            include(own, {});
        }
        all = own == Hauls{{}} ? all : sumsOf(all, own);
    }
    return known_[id] = ofOnePick.empty() ? all : sumsOf(all, repeated(ofOnePick, table.rolls));
}

std::vector<Haul> PossibleHauls::of(LootTableId id, int rolls) {
    return repeated(of(id), {rolls, rolls});
}

}  // namespace satchel::core
