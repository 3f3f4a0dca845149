#pragma once

#include "environment/environment.hpp"
#include "solver/solver.hpp"

namespace satchel::core {

/// Solves the goal within a limit of states and none of time, so that scores are the same on every machine.
Solution solveForScore(Session& session, bool wantsShortest);

// The functions below check the answer that a task claims for itself. Each plays a copy of a task that has
// just been opened.

/// Returns the task's progress after a player takes these steps.
TaskProgress progressAfter(const Environment& environment, const Words& steps);

/// Returns an error message if the task is labelled impossible but the solver wins it, and otherwise an empty
/// string.
std::string faultOfImpossibleLabel(const Environment& environment);

/// Whether the task's `plan` wins. Also true if the task has no `plan`.
bool planWins(const Environment& environment);
constexpr std::string_view stalePlanWarning =
    "the task's `plan` does not win, so its `optimal` is not used; was it made over another scene?";

}  // namespace satchel::core
