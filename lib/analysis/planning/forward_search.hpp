#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// The number of slots and the weight that the player can carry, and how much of them each quantity uses.
struct BagLimit {
    struct Load {
        QuantityId quantity;
        Amount stackSize = 1;
        /// The weight of one copy.
        Weight weight = 0;
    };

    Amount slots = 0;
    TotalWeight weight = 0;
    /// Each quantity that takes room.
    std::vector<Load> loads = {};
    /// The quantity that counts the stacks which are of no use for the goal and weigh nothing. Each takes one
    /// slot.
    QuantityId junk = {};
    /// Whether the search also tries dropping stacks before the bag is overfull. That can help when a dropped
    /// stack stays in the place where it was dropped.
    bool dropsAhead = false;

    bool isExceededBy(std::span<const Amount> amounts) const {
        Amount stacks = 0;
        TotalWeight total = 0;
        for (const Load& load : loads) {
            stacks = sumOf(stacks, timesToCover(amounts[load.quantity.index()], load.stackSize));
            total += TotalWeight{load.weight} * amounts[load.quantity.index()];
        }
        return stacks > slots || total > weight;
    }
};

struct ForwardOptions {
    /// Whether to search greedily for any plan instead of a shortest one. The result's `bound` is then
    /// meaningless.
    bool isGreedy = false;
    /// The bag's limit, if any. A step may overfill the bag, but then only actions that drop something can
    /// follow.
    const BagLimit* bag = nullptr;
    /// The search ignores plans with more steps than this.
    Amount longest = longestPlan;
};

/// An A* search of the relaxation's states.
RelaxedSearchResult searchForward(const Relaxation& relaxation, const BalanceModel& balanceModel,
                                  Budget& budget, const ForwardOptions& options = {});

}  // namespace satchel::core
