#pragma once

#include "solver/follower.hpp"
#include "solver/solver.hpp"

#include <optional>

namespace satchel::core {

/// What the stages of one search share, and what they have found out so far: the best plan, and a bound below
/// which there is none.
class CaseFile {
public:
    CaseFile(Session& played, EntityId player, Goal wanted, const SearchLimits& limits)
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
    /// No plan has fewer moves that the focus calls helpful.
    std::size_t leastHelpful = 0;
    /// Why the search, having tried all its moves, still has no proof.
    std::string gap;

    /// Makes the relaxation.
    void open();
    // Most searches end before they need these.
    const Survey& survey();
    const Focus& focus();

    bool isSettled() const { return isImpossible_ || (hasPlan() && (steps_ <= bound_ || !wantsShortest_)); }
    bool isAtGoal() { return isReached(session, actor, goal); }
    bool hasPlan() const { return plan_.has_value(); }
    std::size_t bound() const { return bound_; }
    /// The most steps that a better plan could have.
    std::size_t longestOfUse() const;

    /// Starts a stage with this fraction of the states.
    void allow(std::size_t oneIn) { budget.allow(budget.total() / oneIn); }
    void noteThatCountingIsOver() { isCounting_ = false; }
    void proveImpossible() { isImpossible_ = !hasPlan(); }
    void raiseBound(std::size_t steps, bool areAllHelpful);
    /// Keeps it if it works as text, and is the best so far.
    void offer(const Words& steps);
    /// Offers what comes of them by the real rules, with detours of so many states.
    void offerToFollow(std::span<const Intent> intents, std::size_t detourStates);

    /// `limit` is the one that it has met, if it is not settled.
    Solution close(Solution::Limit limit) const;

private:
    std::optional<std::size_t> stepsOf(const Words& plan);
    void dropNeedlessSteps();

    bool wantsShortest_;
    std::optional<Survey> survey_;
    std::optional<Focus> focus_;
    std::optional<Words> plan_;
    std::size_t steps_ = 0;
    std::size_t bound_ = 1;
    bool isImpossible_ = false;
    bool isCounting_ = true;
};

}  // namespace satchel::core
