#pragma once

#include "planning/small_bag.hpp"
#include "solver/solve_context.hpp"

namespace satchel::core {

/// Runs the BackchainingPlanner and offers its plan to `context`, but only if the scene is large and any plan
/// will do. This stage runs early because the other searches are slow in a large scene: their heuristics read
/// the whole relaxation for every state.
void backchainInALargeScene(SolveContext& context);

/// The solver's stages that search the relaxation. These stages prove lower bounds or impossibility, and find
/// relaxed plans, which `refinePlan` then turns into real plans.
class RelaxedSearchStages {
public:
    explicit RelaxedSearchStages(SolveContext& context);

    /// How thoroughly `searchWithSmallBag` searches.
    /// - `thorough` tries every drop that could help, and is the only mode that proves a lower bound.
    /// - `dropsLate` tries a drop only when the bag is overfull.
    /// - `greedy` drops as `dropsLate` does, and looks for any plan instead of a shortest plan.
    enum class BagSearchThoroughness : std::uint8_t { thorough, dropsLate, greedy };

    /// Searches for a shortest relaxed plan, both backward from the goal and forward by A*.
    void searchForShortest();
    /// Tries to prove that the player can never get enough of the resources that the goal needs. This method
    /// does nothing if a real plan or a shortest relaxed plan is known. The proof is a set of made-up prices
    /// under which no action makes a profit and the goal costs more than the player starts with; see
    /// planning/pricing.hpp.
    void checkAffordability();
    /// Searches for a relaxed plan that need not be shortest. The search leaves out the actions that rely on
    /// a rule which the relaxation does not know.
    void searchForAny();
    /// Searches for plans in which the player gets gear first, such as a sword before a fight. The relaxation
    /// assumes that the player already has the best possible stats, so an ordinary relaxed plan never fetches
    /// gear. This stage takes each useful piece of gear in turn, makes wearing the piece a precondition of
    /// every action that depends on stats, and searches again. The precondition stays for the later searches
    /// if it led to a better real plan, or if it allows a relaxed plan and no real plan is known yet.
    void searchWithGear();
    /// Repeats the forward search with the bag's slots and weight limit, and with actions that drop stacks.
    void searchWithSmallBag(DropPickupRule dropModel, BagSearchThoroughness mode);

private:
    void take(const RelaxedSearchResult& answer);
    void offer(const Relaxation& relaxation, const RelaxedSearchResult& answer);

    SolveContext& context_;
    const Relaxation cut_;
    const StateEquation equation_;
    bool hasTravel_;
    /// True once a shortest relaxed plan has been found.
    bool isSolved_ = false;
    /// True once the backward search has finished within its budget. Repeating that search with more states
    /// would give the same result.
    bool hasBackwardSearchFinished_ = false;
};

}  // namespace satchel::core
