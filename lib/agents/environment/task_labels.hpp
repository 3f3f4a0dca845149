#pragma once

#include "environment/environment.hpp"
#include "solver/solver.hpp"

namespace satchel::core {

/// Solves the goal within a limit of states and none of time, so that scores are the same on every machine.
Solution solveForScore(Session& session, bool wantsShortest);

// These check the answer that a task gives for itself. Each plays a copy of a task that has just been opened.

/// How far the task comes when a player takes these steps.
TaskProgress progressAfter(const Environment& environment, const Words& steps);

/// An error's message if the task is labelled impossible and the solver wins it. Otherwise it is empty.
std::string faultOfImpossibleLabel(const Environment& environment);

/// True too if the task has no `plan`.
bool planWins(const Environment& environment);
constexpr std::string_view stalePlanWarning =
    "the task's `plan` does not win, so its `optimal` is not used; was it made over another scene?";

}  // namespace satchel::core
