#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/tally.hpp"

namespace satchel::core {

/// How much the player has room for.
struct BagLimit {
    struct Load {
        QuantityId quantity;
        Amount stackSize = 1;
        /// Of one copy.
        Weight weight = 0;
    };

    Amount slots = 0;
    TotalWeight weight = 0;
    /// Each quantity that takes room.
    std::vector<Load> loads = {};
    /// Stacks that are of no use and weigh nothing.
    QuantityId junk = {};
    /// Whether it matters where a stack is left, so that it may have to be left before room runs out.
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
    /// Whether any plan will do. The answer's bound then says nothing.
    bool isGreedy = false;
    /// A step may overfill the bag. Only actions that set something down can then follow.
    const BagLimit* bag = nullptr;
    /// It looks no further than plans of this many steps.
    Amount longest = longestPlan;
};

/// An A* search of the relaxation's states.
RelaxedAnswer searchForward(const Relaxation& relaxation, const Tally& tally, Budget& budget,
                            const ForwardOptions& options = {});

}  // namespace satchel::core
