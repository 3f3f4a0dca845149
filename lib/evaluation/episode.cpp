#include "evaluation/episode.hpp"

#include "briefing/details.hpp"
#include "briefing/goal_words.hpp"
#include "solver/solver.hpp"

namespace satchel::core {
namespace {

/// Within a limit of states and none of time, so that results are the same on every machine.
Solution solveForScore(Session& session, bool wantsShortest) {
    constexpr std::size_t states = 50'000;
    const SearchLimits limits{states, {}, session.onSearchProgress, wantsShortest};
    return solve(session, session.player(), *session.settings().goal->form, limits);
}

/// The solver knows only the goal, and may reach it by a step that kills the player or meets `fail`.
bool failsTheTask(Environment environment, const Words& plan) {
    for (const std::string& step : plan) {
        environment.takeTurn(step);
    }
    return environment.session().progress.outcome == TaskOutcome::failed;
}

/// A lost game stays lost, so it halves the turns until it has one before which there is a plan, and after
/// which there can be none.
std::optional<std::size_t> findLosingTurn(Environment& environment, const TaskResult& result) {
    Session& session = environment.session();
    const auto statusNow = [&] { return solveForScore(session, false).status; };
    if (result.turns.empty() ||
        (result.outcome != TaskOutcome::failed && statusNow() != Solution::Status::impossible)) {
        return std::nullopt;
    }
    const auto statusAfter = [&](std::size_t turns) {
        environment.reset();
        for (const Turn& turn : std::span(result.turns).first(turns)) {
            environment.takeTurn(turn.said);
        }
        return statusNow();
    };
    std::size_t open = 0;
    std::size_t lost = result.turns.size();
    std::optional<Solution::Status> atOpen;
    while (lost - open > 1) {
        const std::size_t middle = open + (lost - open) / 2;
        if (const Solution::Status status = statusAfter(middle); status == Solution::Status::impossible) {
            lost = middle;
        } else {
            open = middle;
            atOpen = status;
        }
    }
    return (atOpen ? *atOpen : statusAfter(0)) == Solution::Status::found ? std::optional(lost)
                                                                          : std::nullopt;
}

}  // namespace

Value turnOf(Environment& environment, const std::string& id) {
    Session& session = environment.session();
    Value result;
    if (session.progress.steps > 0) {
        result =
            environment.result().add("sentence", environment.observe(Observable::sentence, session.player()));
        result.add("reward", session.progress.reward);
    }
    Value turn = Value::map()
                     .add("task", id)
                     .add("steps", session.progress.steps)
                     .add("instruction", instructionOf(session));
    Words actions;
    turn.add("observation", toText(detailsOf(session, session.player(), &actions)));
    return turn.add("actions", Value::listOf(actions)).add("result", std::move(result));
}

bool planWins(Environment& environment) {
    const Words plan = environment.session().settings().task->plan;
    for (const std::string& step : plan) {
        environment.takeTurn(step);
    }
    return plan.empty() || environment.session().progress.outcome == TaskOutcome::won;
}

TaskResult playTask(Environment& environment, const std::string& id, const Agent& agent) {
    Session& session = environment.session();
    TaskResult result;
    result.id = id;
    result.optimal = session.settings().task->optimal;
    result.isImpossible = session.settings().task->impossible;
    if (!result.optimal && !result.isImpossible) {
        const Solution solution = solveForScore(session, true);
        if (solution.status == Solution::Status::found && solution.isProvedShortest &&
            !failsTheTask(environment.clone(), solution.plan)) {
            result.optimal = solution.steps;
        }
    }
    try {
        while (!session.progress.outcome) {
            const std::string said = agent(environment, id);
            const Outcome& outcome = environment.takeTurn(said);
            result.turns.push_back({said, environment.lastRequest().read, std::string(outcome.reason()),
                                    outcome.status == Status::error});
        }
    } catch (const AgentError& error) {
        result.agentError = error.what();
    }
    result.outcome = session.progress.outcome;
    result.reward = session.progress.totalReward;
    result.steps = session.progress.steps;
    if (result.outcome != TaskOutcome::won && !result.isImpossible) {
        result.lostAt = findLosingTurn(environment, result);
    }
    return result;
}

}  // namespace satchel::core
