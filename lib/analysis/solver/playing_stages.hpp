#pragma once

#include "solver/solve_context.hpp"

namespace satchel::core {

/// The solver's stages that search by playing moves under the real rules. Each method's comment says when the
/// stage runs. At other times the method does nothing.
class RealGameStages {
public:
    explicit RealGameStages(SolveContext& context) : context_(context) {}

    /// If tick hooks matter in the scene, searches with waits that last only until the next tick or timer.
    /// This proves nothing, but gets deeper than the proving stages, which try many lengths of wait.
    void searchWithShortWaits();
    /// Tries only the moves that RelevanceFilter accepts, with the player's bags enlarged. It runs only if
    /// `SceneFacts::obstacle` is empty, which makes this pruning sound.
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
