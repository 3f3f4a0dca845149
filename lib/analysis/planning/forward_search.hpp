#pragma once

#include "planning/balance_model.hpp"
#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"

namespace satchel::core {

/// How much the player has room for.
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
    /// The quantity that counts useless, weightless stacks.
    QuantityId junk = {};
    /// Whether the place of a drop matters, so that the player may have to drop a stack before the bag is
    /// full.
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
    /// Whether to search greedily for any plan. The answer's bound is then meaningless.
    bool isGreedy = false;
    /// The bag's limit, if any. A step may overfill the bag, but then only actions that drop something can
    /// follow.
    const BagLimit* bag = nullptr;
    /// The search ignores plans with more steps than this.
    Amount longest = longestPlan;
};

/// An A* search of the relaxation's states.
RelaxedAnswer searchForward(const Relaxation& relaxation, const BalanceModel& balanceModel, Budget& budget,
                            const ForwardOptions& options = {});

}  // namespace satchel::core
