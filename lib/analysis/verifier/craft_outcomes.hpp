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

/// Whether one batch of the recipe, or none, can have this result. The game may choose any of the player's
/// copies that match an ingredient.
CraftVerdict judgeCraft(const AnsweredStep& answered, const Recipe& recipe, const CraftResult& result);

/// Whether a craft may replace copies of the item by copies with other data, because it both spends and makes
/// them.
bool mayRemake(const Catalog& catalog, const Recipe& recipe, ItemId item);

/// The items that one batch of the recipe can give.
std::set<ItemId> productsOf(const Catalog& catalog, const Recipe& recipe);

}  // namespace satchel::core
