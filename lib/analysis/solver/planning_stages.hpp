#pragma once

#include "planning/small_bag.hpp"
#include "solver/solve_context.hpp"

namespace satchel::core {

/// Offers a plan from the BackchainingPlanner, if any plan will do and the scene is large. In a large scene
/// every state of a search is costly, because its heuristics read the whole relaxation.
void backchainInALargeScene(SolveContext& context);

/// The stages that search the relaxation. They prove bounds, and find relaxed plans to refine into real
/// plans.
class PlanningStages {
public:
    explicit PlanningStages(SolveContext& context);

    /// Whether a small-bag search is complete, or gives up some plans for speed. Only `thorough` gives a
    /// bound.
    enum class BagSearchMode : std::uint8_t { thorough, dropsLate, greedy };

    /// Searches for a shortest relaxed plan, both backward from the goal and forward by A*.
    void searchForShortest();
    /// Looks for a Farkas certificate that the goal cannot be paid for, if no plan is known.
    void checkAffordability();
    /// Searches for a plan of any length, without the rules that the relaxation does not know.
    void searchForAny();
    /// The relaxation assumes the best stats, so its plans fetch no gear. This stage requires each useful
    /// piece of gear in turn.
    void searchWithGear();
    /// Repeats the forward search with the bag's slots and weight limit, and with actions that drop stacks.
    void searchWithSmallBag(DropModel dropModel, BagSearchMode mode);

private:
    void take(const RelaxedAnswer& answer);
    void offer(const Relaxation& relaxation, const RelaxedAnswer& answer);

    SolveContext& context_;
    const Relaxation cut_;
    const BalanceModel balanceModel_;
    bool hasTravel_;
    /// Whether a shortest plan of the relaxation is known.
    bool isSolved_ = false;
    /// Whether the backward search has run to its end, so that more budget would not help it.
    bool isCounted_ = false;
};

}  // namespace satchel::core
