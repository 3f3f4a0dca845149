#pragma once

#include "audit/dead_ends/abstract_move.hpp"
#include "audit/dead_ends/goal_judge.hpp"
#include "audit/dead_ends/tracking.hpp"

namespace satchel::core {

struct AbstractSearchOptions {
    const Hazards& hazards;
    Tracking& tracking;
    GoalJudge& judge;
    /// Counts the abstract states, and the moves that are tried.
    SearchBudget& budget;
    /// If set, plays of more moves are left out.
    std::optional<std::size_t> depth;
    /// Whether the rolls of loot also give items that are not tracked, and that real rolls may not give. A
    /// plan that is known from another state may then rely on those items here.
    bool hasGenerousRolls;
    /// Called with the moves that lead to an abstract state from which the goal cannot be reached. Returns
    /// whether to stop.
    std::function<bool(const std::vector<AbstractMove>&)> onDeadEnd;
};

/// Visits the abstract states that the session can get to, over the moves that cannot be undone. It stops
/// early if the tracking changes, and must then be run again. Returns why it has not ruled out a dead end,
/// apart from the calls of `onDeadEnd`; the text is empty if it has.
std::string searchAbstractStates(const Session& session, const AbstractSearchOptions& options);

}  // namespace satchel::core
