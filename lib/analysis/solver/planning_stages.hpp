#pragma once

#include "planning/small_bag.hpp"
#include "solver/solve_context.hpp"

namespace satchel::core {

/// Runs the BackchainingPlanner and passes its plan to `context`. This function does nothing unless the scene
/// is large and the caller accepts a plan that is not shortest. A large scene makes the other searches slow,
/// because their heuristics read the whole relaxation for every state.
void backchainInALargeScene(SolveContext& context);

/// The stages that search the relaxation. They prove bounds, and find relaxed plans to refine into real
/// plans.
class RelaxedSearchStages {
public:
    explicit RelaxedSearchStages(SolveContext& context);

    /// How thorough `searchWithSmallBag` is. `thorough` tries every useful drop, and is the only level that
    /// proves a lower bound. `dropsLate` drops stacks only when the bag is overfull. `greedy` does the same,
    /// and also accepts any plan instead of a shortest one.
    enum class BagSearchThoroughness : std::uint8_t { thorough, dropsLate, greedy };

    /// Searches for a shortest relaxed plan, both backward from the goal and forward by A*.
    void searchForShortest();
    /// Tries to prove that the player can never get enough of the resources that the goal needs. This method
    /// does nothing if a real plan or a shortest relaxed plan is known. The proof is a Farkas certificate;
    /// see planning/pricing.hpp.
    void checkAffordability();
    /// Searches for a relaxed plan that need not be shortest. It leaves out the actions that rely on rules
    /// which the relaxation cannot model.
    void searchForAny();
    /// Searches for plans that get gear first. The relaxation assumes the best possible stats, so ordinary
    /// relaxed plans fetch no gear. This stage tries the useful pieces of gear one at a time. The stage adds
    /// the piece as a precondition to each action that depends on stats, and searches again. The precondition
    /// is kept if the plan improves.
    void searchWithGear();
    /// Repeats the forward search with the bag's slots and weight limit, and with actions that drop stacks.
    void searchWithSmallBag(DropModel dropModel, BagSearchThoroughness mode);

private:
    void take(const RelaxedSearchResult& answer);
    void offer(const Relaxation& relaxation, const RelaxedSearchResult& answer);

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
