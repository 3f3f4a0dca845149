#pragma once

#include "solver/solve_context.hpp"

namespace satchel::core {

/// The solver's stages that search by playing moves under the real rules. Each method does nothing unless the
/// condition in its comment holds.
class RealGameStages {
public:
    explicit RealGameStages(SolveContext& context) : context_(context) {}

    /// Tries the relevant moves that the verb `actions` lists, if a tick hook can affect the goal. A wait
    /// lasts only until the next tick or the end of the next buff or cooldown. This stage proves nothing, but
    /// it searches deeper than the stages that give proofs, which must try many lengths of wait.
    void searchWithShortWaits();
    /// Tries only the moves that the RelevanceFilter keeps, with the player's bags enlarged. The stage runs
    /// only if the scene has no feature that could make the filter discard a move that a plan needs (see
    /// `SceneAnalysis::obstacle`).
    void searchRelevantMoves();
    /// Tries the relevant moves among those that the verb `actions` lists, unless `searchRelevantMoves` has
    /// run to its end within its budget.
    void searchRelevantListedMoves();
    /// Tries all the moves that the verb `actions` lists, if no plan is known.
    void searchAllListedMoves();
    /// Tries every move with every count and slot, with no limit on a plan's length, if no plan is known.
    void searchExhaustively();
    /// Looks for a plan shorter than the known plan, by iterative deepening from the lower bound, unless
    /// `searchExhaustively` has already searched.
    void searchForShorterPlan();

private:
    SolveContext& context_;
    bool hasFinishedRelevantMoves_ = false;
    bool hasSearchedExhaustively_ = false;
};

}  // namespace satchel::core
