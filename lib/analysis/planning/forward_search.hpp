#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// The number of slots and the weight that the player can carry, and how much of them each quantity uses.
struct BagLimit {
    struct QuantityBulk {
        QuantityId quantity;
        Amount stackSize = 1;
        /// The weight of one copy.
        Weight weight = 0;
    };

    Amount slots = 0;
    TotalWeight weight = 0;
    /// The stack size and weight of each quantity that takes room in the bag.
    std::vector<QuantityBulk> loads = {};
    /// The quantity that counts junk stacks. A junk stack takes one slot, weighs nothing and is of no use for
    /// the goal.
    QuantityId junk = {};
    /// Whether the search also tries to drop stacks before the bag is overfull. An early drop can help if a
    /// stack can be picked up again only in the place where it was dropped.
    bool dropsAhead = false;

    bool isExceededBy(std::span<const Amount> amounts) const {
        Amount stacks = 0;
        TotalWeight total = 0;
        for (const QuantityBulk& load : loads) {
            stacks = sumOf(stacks, timesToCover(amounts[load.quantity.index()], load.stackSize));
            total += TotalWeight{load.weight} * amounts[load.quantity.index()];
        }
        return stacks > slots || total > weight;
    }
};

struct ForwardSearchOptions {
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
                                  Budget& budget, const ForwardSearchOptions& options = {});

}  // namespace satchel::core
