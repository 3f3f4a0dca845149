#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "planning/state_equation.hpp"

namespace satchel::core {

/// The number of slots and the weight that the player can carry, together with the room that each quantity
/// takes.
struct BagLimit {
    struct StackSizeAndWeight {
        QuantityId quantity;
        Amount stackSize = 1;
        /// The weight of one copy.
        Weight weight = 0;
    };

    Amount slots = 0;
    TotalWeight weight = 0;
    /// The stack size and weight of each quantity that takes room in the bag.
    std::vector<StackSizeAndWeight> loads = {};
    /// The quantity that counts the player's weightless junk stacks. A junk stack takes one slot and is of no
    /// use for the goal, so the search does not track which item it holds.
    QuantityId junk = {};
    /// If this is false, the search drops stacks only when the bag is overfull. If this is true, the search
    /// also tries dropping earlier. An early drop can shorten a plan when stacks stay where they are dropped:
    /// the player can leave a stack in the place where it will be needed later.
    bool dropsAhead = false;

    bool isExceededBy(std::span<const Amount> amounts) const {
        Amount stacks = 0;
        TotalWeight total = 0;
        for (const StackSizeAndWeight& load : loads) {
            stacks = sumOf(stacks, timesToCover(amounts[load.quantity.index()], load.stackSize));
            total += TotalWeight{load.weight} * amounts[load.quantity.index()];
        }
        return stacks > slots || total > weight;
    }
};

struct ForwardSearchOptions {
    /// If this is true, the search uses an inadmissible heuristic to find some plan quickly. The plan may not
    /// be a shortest one, and the result's `bound` is meaningless.
    bool isGreedy = false;
    /// The limit on what the player can carry, or null for no limit. A step may exceed the limit, but the
    /// player must then drop things until the bag is within the limit again.
    const BagLimit* bag = nullptr;
    /// The search ignores plans with more steps than this.
    Amount longest = longestPlan;
};

/// Searches for a relaxed plan by A*, from the relaxation's start state to its goal. Unlike `searchBackward`,
/// this search tracks the player's place and the order of the actions.
RelaxedSearchResult searchForward(const Relaxation& relaxation, const StateEquation& equation,
                                  SearchBudget& budget, const ForwardSearchOptions& options = {});

}  // namespace satchel::core
