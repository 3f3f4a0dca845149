#pragma once

#include "verifier/laws.hpp"

namespace satchel::core {

/// What a game's `craft` has changed.
struct CraftResult {
    /// The net gain in copies of each item. No gain is 0.
    std::map<ItemId, double> gains;
    /// Absent if the game has no coins.
    std::optional<double> coins;
};

enum class CraftVerdict : std::uint8_t { allowed, tooMuch, tooLittle };

/// Whether one batch of the recipe, or none, can have this result. The game may choose any copies that match
/// an ingredient, may get any outcome of the rolls, and may remove a tool that has worn out.
CraftVerdict judgeCraft(const AnsweredStep& answered, const Recipe& recipe, const CraftResult& result);

/// Whether a craft may replace copies of the item by copies with other data, because it both spends and makes
/// them.
bool mayRemake(const Catalog& catalog, const Recipe& recipe, ItemId item);
bool mayWearDown(const Catalog& catalog, const Recipe& recipe, ItemId item);

}  // namespace satchel::core
