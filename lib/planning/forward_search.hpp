#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/tally.hpp"

namespace satchel::core {

/// How many stacks the player has room for.
struct BagLimit {
    Amount slots = 0;
    /// Each quantity that takes room, with the most copies in a stack.
    std::vector<std::pair<QuantityId, Amount>> stackSizes = {};
    /// Whether it matters where a stack is left, so that it may have to be left before room runs out.
    bool dropsAhead = false;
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
