#pragma once

#include "balance/supply_network.hpp"

namespace satchel::core {

/// The cheapest way to one copy of an item, in the long run. The amounts can be fractions.
struct BillOfMaterials {
    double coins = 0;
    double seconds = 0;
    std::map<ItemId, double> bought;
    std::map<ItemId, double> raw;
    std::map<RecipeId, double> batches;
};

/// Computes what items cost. A good is *independent* if every way to it gives nothing else, and takes only
/// independent goods. Its cost is then a sum, which is found once. Any other item needs a linear program over
/// the goods that lead to it. The functions throw the error `limit` if such a program is too large.
class Costs {
public:
    explicit Costs(const SupplyNetwork& network);

    /// Returns nothing if there is no way.
    std::optional<double> coinsFor(ItemId item) const { return coinsOf(planFor(item.index())); }
    /// What the item costs within another item's bill, where it may always count as dropped.
    std::optional<double> coinsAsIngredient(ItemId item) const { return coinsOf(solve(item.index(), true)); }
    /// Also returns nothing if the bill has more than `mostLines` lines.
    std::optional<BillOfMaterials> billFor(
        ItemId item, std::size_t mostLines = std::numeric_limits<std::size_t>::max()) const;

private:
    struct Cheapest {
        std::size_t way;
        /// For one unit of the good.
        Expense expense;
    };

    /// How one copy is made: the amounts of some ways, and of the independent goods that those take.
    struct Plan {
        std::vector<std::pair<std::size_t, double>> ways;
        GoodAmounts independentGoods;
    };

    bool isIndependent(Good good) const { return rank_[good] != 0; }
    std::optional<Cheapest> cheapestOf(Good good, bool allowsDrops) const;
    std::optional<Plan> solve(Good wanted, bool allowsDrops) const;
    std::optional<Plan> planFor(Good item) const;
    std::optional<double> coinsOf(const std::optional<Plan>& plan) const;

    const SupplyNetwork& network_;
    /// For an independent good, a number above those of the goods that its ways take. Otherwise 0.
    std::vector<std::size_t> rank_;
    /// For an independent good that there is a way to.
    std::vector<std::optional<Cheapest>> cheapest_;
};

}  // namespace satchel::core
