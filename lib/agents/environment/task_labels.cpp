#include "environment/task_labels.hpp"

namespace satchel::core {

Solution solveForScore(Session& session, bool wantsShortest) {
    constexpr std::size_t states = 50'000;
    const SolverOptions limits{states, {}, session.onSearchProgress, wantsShortest};
    return solve(session, session.player(), *session.settings().goal->form, limits);
}

TaskProgress progressAfter(const Environment& environment, const Words& steps) {
    Environment copy = environment.cloneForPlayer();
    for (const std::string& step : steps) {
        copy.takeTurn(step);
    }
    return copy.session().progress;
}

std::string faultOfImpossibleLabel(const Environment& environment) {
    const Session& session = environment.session();
    if (!session.settings().task || !session.settings().task->impossible || !session.player()) {
        return "";
    }
    Session copy = session.independentCopy();
    // Only a step can win, even where the goal holds from the start.
    const Words plan = copy.isGoalReached() ? Words{"look"} : solveForScore(copy, true).plan;
    // The solver knows only the goal, so its plan may take too many steps, kill the player or meet `fail`.
    if (progressAfter(environment, plan).outcome != TaskOutcome::won) {
        return "";
    }
    return formatted(
        "task.impossible: the task can be won in {}, starting with {}; remove the label, or change "
        "the task",
        counted(plan.size(), "step"), cite(plan.front()));
}

bool planWins(const Environment& environment) {
    const Words& plan = environment.session().settings().task->plan;
    return plan.empty() || progressAfter(environment, plan).outcome == TaskOutcome::won;
}

}  // namespace satchel::core
