#pragma once

#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Finds the cheapest achiever of each quantity. An achiever is an action that produces the quantity, and its
/// cost includes the cost of meeting its needs. Costs are computed as if nothing were ever spent (the "delete
/// relaxation" of classical planning). A need costs 0 if the given state meets it. Otherwise the need costs
/// as much as one run of its cheapest achiever, whatever count the need asks for.
class CheapestAchievers {
public:
    /// How the costs of an action's needs combine: `costliest` takes the maximum (h_max), and `sum` adds them
    /// (h_add).
    enum class CostAggregation : std::uint8_t { costliest, sum };

    explicit CheapestAchievers(const Relaxation& relaxation);

    /// Computes the cost of producing each quantity, starting from the state `amounts`. If `banned` is set,
    /// the costs are computed as if no action produced that quantity. With `CostAggregation::costliest`, the
    /// method stops once the goal's cost is known, so a quantity that costs at least as much as the goal may
    /// be left with no cost or with too high a cost.
    void find(std::span<const Amount> amounts, CostAggregation aggregation, QuantityId banned = {});
    /// Sets whether later calls of `find` treat the action's own cost as 0.
    void setFree(std::size_t action, bool isFree) { isFree_[action] = isFree ? 1 : 0; }

    // The next four methods report the results of the last call of `find`.

    /// Returns the cost of producing more of the quantity, or nothing if `find` found no way to produce it.
    /// The cost is not 0 just because the state already has some of the quantity.
    std::optional<Amount> costOf(QuantityId quantity) const {
        return cost_[quantity.index()] > plenty ? std::nullopt : std::optional(cost_[quantity.index()]);
    }
    Amount costOfAction(std::size_t action) const {
        return unmet_[action] > 0 ? plenty : sumOf(costOfNeeds_[action], relaxation_.actions[action].cost);
    }
    /// Returns the cheapest action that gives the quantity. `costOf(quantity)` must have a value.
    const RelaxedAction& achieverOf(QuantityId quantity) const {
        return relaxation_.actions[achiever_[quantity.index()]];
    }
    /// Returns the cheapest member of an `anyOf` quantity. For any other kind, returns the quantity itself.
    QuantityId cheapestOf(const QuantityId& quantity) const;

    /// Returns the quantities that must be produced to get from the state `amounts` to the goal, if each one
    /// is produced by its cheapest action. The list holds the goal, the unmet needs of the goal's cheapest
    /// action, the unmet needs of the cheapest actions for those needs, and so on. The list is empty if the
    /// goal is unreachable. This method calls `find`, and so replaces the earlier results.
    std::vector<QuantityId> onCheapestWay(std::span<const Amount> amounts);

private:
    /// Identifies one need of one action. `need` is an index into `isNeedMet_`, not into the action's own
    /// needs.
    struct NeedOfAction {
        std::size_t action;
        std::size_t need;
    };

    void offer(std::size_t action);

    const Relaxation& relaxation_;
    std::vector<std::vector<NeedOfAction>> uses_;
    std::vector<std::uint8_t> isFree_;
    std::vector<Amount> costOfNeeds_;
    std::vector<std::size_t> unmet_;
    std::vector<std::uint8_t> isNeedMet_;
    std::vector<Amount> cost_;
    std::vector<std::size_t> achiever_;
    std::vector<std::pair<Amount, QuantityId>> heap_;
};

}  // namespace satchel::core
