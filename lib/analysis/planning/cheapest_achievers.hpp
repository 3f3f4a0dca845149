#pragma once

#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Finds the cheapest achiever of each quantity. An achiever is an action that produces the quantity. An
/// achiever's cost includes the cost of meeting its needs. Costs are those of the delete relaxation, where
/// nothing is ever spent.
class CheapestAchievers {
public:
    /// How the costs of an action's needs combine: `costliest` takes the maximum (h_max), and `sum` adds them
    /// (h_add).
    enum class CostAggregation : std::uint8_t { costliest, sum };

    explicit CheapestAchievers(const Relaxation& relaxation);

    /// Computes each quantity's cost from the state `amounts`, without ever producing `banned`. With
    /// `CostAggregation::costliest` it stops once the goal's cost is known, so higher costs may be missing.
    void find(std::span<const Amount> amounts, CostAggregation aggregation, QuantityId banned = {});
    void setFree(std::size_t action, bool isFree) { isFree_[action] = isFree ? 1 : 0; }

    // These report the results of the last call of `find`.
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
    /// Returns the cheapest member of an `anyOf` quantity, or the quantity itself if it is of another kind.
    QuantityId cheapestOf(const QuantityId& quantity) const;

    /// Calls `find` for `amounts`, and returns the goal and the quantities that must be produced for it if
    /// each need is met by its cheapest achiever. The list is empty if the goal is unreachable.
    std::vector<QuantityId> onCheapestWay(std::span<const Amount> amounts);

private:
    /// Identifies one need of one action. `need` is an index into `isNeedMet_`, not into the action's own
    /// needs.
    struct NeedRef {
        std::size_t action;
        std::size_t need;
    };

    void offer(std::size_t action);

    const Relaxation& relaxation_;
    std::vector<std::vector<NeedRef>> uses_;
    std::vector<std::uint8_t> isFree_;
    std::vector<Amount> costOfNeeds_;
    std::vector<std::size_t> unmet_;
    std::vector<std::uint8_t> isNeedMet_;
    std::vector<Amount> cost_;
    std::vector<std::size_t> achiever_;
    std::vector<std::pair<Amount, QuantityId>> heap_;
};

}  // namespace satchel::core
