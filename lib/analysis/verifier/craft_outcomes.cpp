#include "verifier/craft_outcomes.hpp"

#include <cmath>

#include "rules/ingredient_matching.hpp"

namespace satchel::core {

namespace {

bool isAnIngredient(const Catalog& catalog, const Recipe& recipe, ItemId item) {
    return std::ranges::any_of(recipe.exchange.takes,
                               [&](const Ingredient& input) { return input.matches(item, catalog[item]); });
}

}  // namespace

CraftVerdict judgeCraft(const AnsweredStep& answered, const Recipe& recipe, const CraftResult& result) {
    const Catalog& catalog = answered.layout.world.catalog();
    const auto isALoss = [](const auto& entry) { return entry.second < 0; };
    if (result.gains.empty() && result.coins.value_or(0) == 0) {
        return CraftVerdict::allowed;
    }
    std::map<ItemId, double> spent;
    for (const StackRecord& output : recipe.exchange.gives) {
        spent[output.item] += output.count;
    }
    for (const auto& [item, gain] : result.gains) {
        spent[item] -= gain;
    }
    const auto cost = static_cast<double>(recipe.exchange.coins);
    bool isTooMuch = result.coins.value_or(cost) > cost;
    bool isTooLittle = result.coins.value_or(cost) < cost;
    Assignment assignment(catalog, recipe, 1);
    for (const auto& [item, copies] : spent) {
        const auto whole =
            static_cast<int>(std::clamp<double>(copies, 0, limits::count * limits::recipeParts));
        isTooMuch = isTooMuch || copies < 0;
        isTooLittle = (whole > 0 ? assignment.offer({item, whole, {}, {}}) : 0) < copies || isTooLittle;
    }
    if (isTooMuch || !assignment.isComplete()) {
        const bool hasOnlyLost = result.coins.value_or(0) <= 0 && std::ranges::all_of(result.gains, isALoss);
        return hasOnlyLost ? CraftVerdict::tooLittle : CraftVerdict::tooMuch;
    }
    return isTooLittle ? CraftVerdict::tooLittle : CraftVerdict::allowed;
}

bool mayRemake(const Catalog& catalog, const Recipe& recipe, ItemId item) {
    return item && isAnIngredient(catalog, recipe, item) && productsOf(catalog, recipe).contains(item);
}

std::set<ItemId> productsOf(const Catalog& /*catalog*/, const Recipe& recipe) {
    std::set<ItemId> products;
    for (const StackRecord& output : recipe.exchange.gives) {
        products.insert(output.item);
    }
    return products;
}

}  // namespace satchel::core
