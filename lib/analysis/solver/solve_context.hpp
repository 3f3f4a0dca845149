#pragma once

#include "solver/plan_refiner.hpp"
#include "solver/solver.hpp"
#include "solver/stage.hpp"

#include <optional>

namespace satchel::core {

/// The state that all the stages share during one call of `solve`. Its main parts are the best plan so far,
/// and a lower bound on the length of any plan.
class SolveContext {
public:
    SolveContext(Session& played, EntityId player, SearchGoal wanted, const SolverOptions& limits)
        : session(played),
          actor(player),
          goal(wanted),
          budget(limits),
          wantsShortest_(limits.wantsShortest) {}

    Session& session;
    const EntityId actor;
    const SearchGoal goal;
    SearchBudget budget;
    Relaxation relaxation;
    /// Text for the user that says which steps a player could take but the search does not try, such as waits
    /// of some lengths. A stage sets this text when a search has finished but proves nothing because of the
    /// untried steps. Otherwise the text is empty.
    std::string gap;

    /// Builds the relaxation. If the goal is unreachable in the relaxation, records that no plan exists.
    void buildRelaxation();
    // The SceneAnalysis and the RelevanceFilter are built on first use, because most searches never need
    // them.
    const SceneAnalysis& facts();
    const RelevanceFilter& relevance();

    bool isSettled() const { return isImpossible_ || (hasPlan() && (steps_ <= bound_ || !wantsShortest_)); }
    bool wantsShortest() const { return wantsShortest_; }
    bool isAtGoal() { return isReached(session, actor, goal); }
    bool hasPlan() const { return plan_.has_value(); }
    std::size_t bound() const { return bound_; }
    /// Returns the number of helpful moves that every plan is known to need. A move is helpful if
    /// `RelevanceFilter::helps` returns true for it.
    std::size_t leastHelpful() const { return leastHelpful_; }
    /// Returns the greatest length that a new plan may have and still improve on the best plan so far, which
    /// is the best plan's length minus one. Returns `anyLength` if no plan is known.
    std::size_t maxUsefulLength() const;

    /// Sets the budget and the permitted proofs for the calls that follow.
    void beginStage(const SolverStageSettings& stage) { stage_ = stage; }
    /// Lets the next search visit the current stage's share of the state limit.
    void beginSearch() { budget.allow(budget.total() / stage_.budgetDivisor); }
    /// Records that no plan exists. Throws std::logic_error if the current stage may not prove impossibility.
    void proveImpossible();
    /// Records that every plan has at least `steps` steps. If `areAllHelpful` is true, also records that
    /// every plan has at least `steps` helpful moves (see `leastHelpful`). Throws std::logic_error if the
    /// current stage may not prove a lower bound.
    void raiseBound(std::size_t steps, bool areAllHelpful);
    /// Replays `steps` by the real rules. If the steps reach the goal and are shorter than the best plan so
    /// far, they become the best plan.
    void offer(const Words& steps);
    /// Turns the abstract steps into real steps with `refinePlan`, and passes the resulting plan to `offer`.
    /// If the real rules refuse a step, a search looks for extra steps that make it possible (a detour). Each
    /// such search may visit `detourStates` states.
    void refineAndOffer(std::span<const AbstractStep> abstractSteps, std::size_t detourStates);

    /// Builds the Solution from the best plan and the proofs so far. `limit` is the limit that stopped the
    /// search, and is ignored if `isSettled()` is true.
    Solution close(Solution::StopReason limit) const;

private:
    std::optional<std::size_t> stepsOf(const Words& plan);
    void dropNeedlessSteps();
    void requirePermission(AllowedProofs proof) const;

    bool wantsShortest_;
    std::optional<SceneAnalysis> facts_;
    std::optional<RelevanceFilter> relevance_;
    std::optional<Words> plan_;
    std::size_t steps_ = 0;
    std::size_t bound_ = 1;
    std::size_t leastHelpful_ = 0;
    bool isImpossible_ = false;
    bool holdsWithLess_ = false;
    SolverStageSettings stage_;
};

}  // namespace satchel::core
