#include "importing/holding_columns.hpp"

#include <algorithm>

#include "importing/entry_columns.hpp"
#include "importing/guess_parts.hpp"

namespace satchel::core {
namespace {

/// The entries of each list that the test accepts by its name.
template <class Test>
std::vector<EntryColumns> entriesInLists(const Sample& sample, Test isWanted) {
    std::vector<EntryColumns> entries;
    for (const SampleColumn& column : sample.columns) {
        if (column.isInAList() || column.filled == 0 || !column.holdsLists || !isWanted(column.name)) {
            continue;
        }
        const SampleColumn* elements = sample.find(column.name + "/*");
        const bool holdsNames = elements != nullptr && !elements->holdsMaps && !elements->holdsLists &&
                                !mentionsAnyOf(column.name, "chance rate prob weight count amount price");
        const EntryColumns entry = holdsNames ? EntryColumns{&column} : entryColumnsWithin(column, sample);
        if (entry.item != nullptr) {
            entries.push_back(entry);
        }
    }
    return entries;
}

/// The columns of the row itself, other than the owner's.
std::vector<const SampleColumn*> plainColumns(const Sample& sample, const SampleColumn* owner,
                                              bool areLists) {
    std::vector<const SampleColumn*> columns;
    for (const SampleColumn& column : sample.columns) {
        if (&column != owner && column.holdsLists == areLists && !column.holdsMaps &&
            !contains(column.name, '/') && !contains(column.name, '$')) {
            columns.push_back(&column);
        }
    }
    return columns;
}

/// For a table with a row for each entry: the column that says whose entry it is.
const SampleColumn* ownerAmong(const Sample& sample, std::string_view words) {
    const auto found = std::ranges::find_if(sample.columns, [&](const SampleColumn& column) {
        return column.filled > 0 && !contains(column.name, '/') && mentionsAnyOf(column.name, words) &&
               !mentionsAnyOf(column.name, "item chance rate weight price level count amount");
    });
    const SampleColumn* id = ColumnsByRole(sample).first(ColumnRole::id);
    return found != sample.columns.end()                                           ? &*found
           : id != nullptr && id->hasRepeats() && !mentionsAnyOf(id->name, "item") ? id
                                                                                   : nullptr;
}

bool namesItemsSurely(const EntryColumns& entry) {
    return entry.item != nullptr &&
           (entry.item->holdsReferences || mentionsAnyOf(entry.item->name, "item drop ware product"));
}

}  // namespace

std::optional<HoldingColumns> findLootColumns(const Sample& sample) {
    const bool isNamed = isNamedForLoot(sample.name);
    std::vector<EntryColumns> entries = entriesInLists(sample, [&](const std::string& name) {
        return isNamedForLoot(name) || (isNamed && mentionsAnyOf(name, "item entr table content pool"));
    });
    // The chances may be a list beside the list of items.
    if (const EntryColumns parallel = entryColumnsAmong(plainColumns(sample, nullptr, true), sample);
        entries.size() == 1 && entries.front().item == parallel.item) {
        entries = {parallel};
    }
    if (!entries.empty()) {
        return HoldingColumns{guessEntries("entries", entries, sample)};
    }
    const NumberedSeries series(sample);
    if (const EntryColumns numbered = entryColumnsAmong(series.all(), sample);
        namesItemsSurely(numbered) && (isNamed || isNamedForLoot(numbered.item->name))) {
        return HoldingColumns{guessEntries("entries", {numbered}, sample)};
    }
    const SampleColumn* owner =
        ownerAmong(sample, "monster enemy mob npc creature boss chest table source group 몬스터");
    const EntryColumns own = entryColumnsAmong(plainColumns(sample, owner, false), sample);
    const bool hasOdds = own.chance != nullptr || (own.weight != nullptr && isNamed && owner != nullptr);
    if (namesItemsSurely(own) && hasOdds && (isNamed || owner != nullptr || isNamedForLoot(own.item->name))) {
        const bool isOfTheRow = owner == nullptr && isNamedForLoot(own.item->name);
        return HoldingColumns{guessEntries("entries", {own}, sample), owner, !isOfTheRow};
    }
    return std::nullopt;
}

std::optional<HoldingColumns> findShopColumns(const Sample& sample) {
    const bool isNamed = isNamedForShops(sample.name);
    std::vector<EntryColumns> entries = entriesInLists(sample, [&](const std::string& name) {
        return mentionsAnyOf(name, "wares forsale") ||
               (isNamed && mentionsAnyOf(name, "item stock goods inventory product entr sell offer"));
    });
    const SampleColumn* owner =
        entries.empty() ? ownerAmong(sample, "shop store merchant vendor trader") : nullptr;
    const NumberedSeries series(sample);
    if (const EntryColumns numbered = entryColumnsAmong(series.all(), sample);
        entries.empty() && isNamed && namesItemsSurely(numbered)) {
        entries = {numbered};
    }
    const bool hasRowForEach = entries.empty();
    if (const EntryColumns own = entryColumnsAmong(plainColumns(sample, owner, false), sample);
        hasRowForEach && isNamed && owner != nullptr && namesItemsSurely(own)) {
        entries = {own};
    }
    if (entries.empty()) {
        return std::nullopt;
    }
    for (EntryColumns& entry : entries) {
        entry = {entry.item};
    }
    HoldingColumns shop{guessEntries("endless", entries, sample), hasRowForEach ? owner : nullptr,
                        hasRowForEach};
    shop.guess.keys.set("fields", Value::map().add("shop", shop.guess.keys["fields"]));
    shop.guess.notice = formatted(
        "assumed that the shops of {} never run out, charge each item's own price, and buy at half of it",
        cite(sample.name));
    return shop;
}

}  // namespace satchel::core
