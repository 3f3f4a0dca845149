#pragma once

#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// The cheapest way to more of each quantity, if nothing were ever spent.
class Suppliers {
public:
    /// What an action's needs cost together.
    enum class Costing : std::uint8_t { dearest, sum };

    explicit Suppliers(const Relaxation& relaxation);

    /// With the dearest, it stops at the goal.
    void find(std::span<const Amount> amounts, Costing costing, QuantityId banned = {});
    void setFree(std::size_t action, bool isFree) { isFree_[action] = isFree ? 1 : 0; }

    // These tell what it last found.
    std::optional<Amount> costOf(QuantityId quantity) const {
        return cost_[quantity.index()] > plenty ? std::nullopt : std::optional(cost_[quantity.index()]);
    }
    Amount costOfAction(std::size_t action) const {
        return unmet_[action] > 0 ? plenty : sumOf(costOfNeeds_[action], relaxation_.actions[action].cost);
    }
    /// Requires one that has a cost.
    const RelaxedAction& supplierOf(QuantityId quantity) const {
        return relaxation_.actions[supplier_[quantity.index()]];
    }
    /// Of a sum's members.
    QuantityId cheapestOf(const QuantityId& quantity) const;

    /// What the cheapest suppliers have to bring about for the goal.
    std::vector<QuantityId> onCheapestWay(std::span<const Amount> amounts);

private:
    /// A need of an action.
    struct Use {
        std::size_t action;
        std::size_t need;
    };

    void offer(std::size_t action);

    const Relaxation& relaxation_;
    std::vector<std::vector<Use>> uses_;
    std::vector<std::uint8_t> isFree_;
    std::vector<Amount> costOfNeeds_;
    std::vector<std::size_t> unmet_;
    std::vector<std::uint8_t> isNeedMet_;
    std::vector<Amount> cost_;
    std::vector<std::size_t> supplier_;
    std::vector<std::pair<Amount, QuantityId>> heap_;
};

}  // namespace satchel::core
