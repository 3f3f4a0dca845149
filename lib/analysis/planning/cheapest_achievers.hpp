#pragma once

#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Finds the cheapest action that gives more of each quantity, in the delete relaxation, where nothing is
/// ever spent.
class CheapestAchievers {
public:
    /// How the costs of an action's needs combine: `costliest` takes the maximum (h_max), and `sum` adds them
    /// (h_add).
    enum class Costing : std::uint8_t { costliest, sum };

    explicit CheapestAchievers(const Relaxation& relaxation);

    /// Computes the costs from this state, without ever producing `banned`. With `costliest`, it stops at the
    /// goal.
    void find(std::span<const Amount> amounts, Costing costing, QuantityId banned = {});
    void setFree(std::size_t action, bool isFree) { isFree_[action] = isFree ? 1 : 0; }

    // These report the results of the last call of `find`.
    std::optional<Amount> costOf(QuantityId quantity) const {
        return cost_[quantity.index()] > plenty ? std::nullopt : std::optional(cost_[quantity.index()]);
    }
    Amount costOfAction(std::size_t action) const {
        return unmet_[action] > 0 ? plenty : sumOf(costOfNeeds_[action], relaxation_.actions[action].cost);
    }
    /// The quantity must have a cost.
    const RelaxedAction& achieverOf(QuantityId quantity) const {
        return relaxation_.actions[achiever_[quantity.index()]];
    }
    /// Returns the cheapest member of an `anyOf` quantity.
    QuantityId cheapestOf(const QuantityId& quantity) const;

    /// Returns the quantities that the cheapest achievers must produce on the way to the goal.
    std::vector<QuantityId> onCheapestWay(std::span<const Amount> amounts);

private:
    /// A need of an action.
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
