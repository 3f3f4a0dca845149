#pragma once

#include "solver/solve_context.hpp"

namespace satchel::core {

/// The stages that search by the real rules. Each does nothing unless the situation that it is for applies.
class PlayingStages {
public:
    explicit PlayingStages(SolveContext& context) : context_(context) {}

    /// For a scene with tick hooks. The stages that prove try many lengths of wait, and so see less far.
    void searchWithShortWaits();
    /// Tries only the relevant moves, in enlarged bags, if the scene's facts say that this is sound.
    void searchRelevantMoves();
    /// Tries the relevant moves among those that `actions` lists, unless `searchRelevantMoves` has finished.
    void searchRelevantListedMoves();
    /// Tries all the moves that `actions` lists, if no plan is known.
    void searchAllListedMoves();
    /// Tries every count and slot, with no limit on a plan's length, if no plan is known.
    void searchExhaustively();
    /// Looks for a plan shorter than the known plan, by iterative deepening from the lower bound.
    void searchForShorterPlan();

private:
    SolveContext& context_;
    bool hasFinishedRelevantMoves_ = false;
    bool hasSearchedExhaustively_ = false;
};

}  // namespace satchel::core
