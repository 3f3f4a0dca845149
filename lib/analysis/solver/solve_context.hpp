#pragma once

#include "solver/plan_refiner.hpp"
#include "solver/solver.hpp"
#include "solver/stage.hpp"

#include <optional>

namespace satchel::core {

/// The state that the stages of one search share: the best plan so far, and a lower bound on the length of
/// any plan.
class SolveContext {
public:
    SolveContext(Session& played, EntityId player, Goal wanted, const SearchLimits& limits)
        : session(played),
          actor(player),
          goal(wanted),
          budget(limits),
          wantsShortest_(limits.wantsShortest) {}

    Session& session;
    const EntityId actor;
    const Goal goal;
    Budget budget;
    Relaxation relaxation;
    /// Why a search that tried all its moves still proves nothing, as text for the user: a player could take
    /// steps that the search does not try. Empty if there is no such reason.
    std::string gap;

    /// Builds the relaxation, and proves the goal impossible if the relaxation cannot reach it.
    void buildRelaxation();
    // These two are built on first use, because most searches end without needing them.
    const SceneFacts& facts();
    const RelevanceFilter& relevance();

    bool isSettled() const { return isImpossible_ || (hasPlan() && (steps_ <= bound_ || !wantsShortest_)); }
    bool wantsShortest() const { return wantsShortest_; }
    bool isAtGoal() { return isReached(session, actor, goal); }
    bool hasPlan() const { return plan_.has_value(); }
    std::size_t bound() const { return bound_; }
    /// A lower bound on how many of any plan's moves are helpful according to the relevance filter.
    std::size_t leastHelpful() const { return leastHelpful_; }
    /// The length of the best plan so far minus one, since only a shorter plan is useful. Returns `anyLength`
    /// if no plan is known.
    std::size_t maxUsefulLength() const;

    /// Sets the budget and the permitted proofs for the calls that follow.
    void beginStage(const SolverStageSettings& stage) { stage_ = stage; }
    /// Gives the next search the current stage's share of the states.
    void beginSearch() { budget.allow(budget.total() / stage_.budgetDivisor); }
    /// Records that no plan exists. Throws std::logic_error if the current stage may not prove that.
    void proveImpossible();
    /// Records that every plan has at least `steps` steps. With `areAllHelpful`, it also records that every
    /// plan has at least that many moves for which `RelevanceFilter::helps` is true. Throws std::logic_error
    /// if the current stage may not prove a lower bound.
    void raiseBound(std::size_t steps, bool areAllHelpful);
    /// Keeps the plan if it reaches the goal when replayed as text, and is shorter than the best plan so far.
    void offer(const Words& steps);
    /// Turns the abstract steps into real steps, and passes the resulting plan to `offer`. The search for
    /// each detour (see DetourOptions) may visit `detourStates` states.
    void refineAndOffer(std::span<const AbstractStep> abstractSteps, std::size_t detourStates);

    /// Builds the solution from what is known so far. `limit` is the limit that stopped the search, and is
    /// ignored if `isSettled()`.
    Solution close(Solution::Limit limit) const;

private:
    std::optional<std::size_t> stepsOf(const Words& plan);
    void dropNeedlessSteps();
    void requirePermission(MayProve proof) const;

    bool wantsShortest_;
    std::optional<SceneFacts> facts_;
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
