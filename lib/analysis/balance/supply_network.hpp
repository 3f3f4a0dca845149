#pragma once

#include <map>

#include "balance/linear_program.hpp"
#include "balance/worths.hpp"
#include "economy/odds.hpp"

namespace satchel::core {

/// An item or, after all the items, an ingredient that any of several items can fill.
using Good = std::size_t;
using GoodAmounts = std::vector<std::pair<Good, double>>;

/// One way to get some goods.
struct SupplyWay {
    enum class Kind : std::uint8_t {
        bought,
        /// The game gives the item, or a recipe makes it from nothing.
        gathered,
        dropped,
        crafted,
        /// An item serves as an ingredient.
        chosen
    };

    Kind kind;
    GoodAmounts takes = {};
    GoodAmounts gives = {};
    Expense expense = {};
    RecipeId recipe = {};
};

/// All the ways in which a scene supplies its items in the long run, wherever they are.
class SupplyNetwork {
public:
    /// `given` is the scene's `audit.given`.
    SupplyNetwork(const World& world, const Words& given);

    std::size_t goods() const { return producers_.size(); }
    const SupplyWay& operator[](std::size_t way) const { return ways_[way]; }
    /// The ways that give some of this good.
    const std::vector<std::size_t>& producersOf(Good good) const { return producers_[good]; }
    /// What one batch gives on average, apart from the remainders that depend on the choice of ingredients.
    GoodAmounts yieldOf(const Recipe& recipe);

    const Worths worths;
    OddsTable odds;

private:
    void add(SupplyWay way);
    void addWares();
    void addRecipe(RecipeId id);
    Good goodFor(const Ingredient& input, bool leavesRemainders);

    const World& world_;
    std::vector<SupplyWay> ways_;
    std::vector<std::vector<std::size_t>> producers_;
    std::vector<bool> isGathered_;
    std::map<std::tuple<ItemId, std::string, std::vector<ItemId>, bool>, Good> choices_;
};

}  // namespace satchel::core
