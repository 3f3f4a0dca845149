#pragma once

#include "importing/guess.hpp"

namespace satchel::core {

/// What a table of loot or of shops has in each row.
struct HoldingColumns {
    /// The mapping of the drops or the wares.
    Guess guess;
    /// If the table has a row for each drop or ware, the column that says whose it is. A sheet may lack it.
    const SampleColumn* owner = nullptr;
    bool hasRowForEach = false;
};

/// Returns nothing unless the rows look like loot tables, or like monsters with their drops.
std::optional<HoldingColumns> findLootColumns(const Sample& sample);
std::optional<HoldingColumns> findShopColumns(const Sample& sample);

}  // namespace satchel::core
