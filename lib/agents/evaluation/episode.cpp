#include "evaluation/episode.hpp"

#include "briefing/details.hpp"
#include "briefing/goal_words.hpp"
#include "environment/task_labels.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

/// Returns the length of the solver's plan if that plan is proved shortest. Otherwise returns `claimed`,
/// unless the solver has disproved that length.
std::optional<std::int64_t> provedOr(Environment& environment, std::optional<std::int64_t> claimed) {
    const Solution solution = solveForScore(environment.session(), true);
    if (solution.status != Solution::Status::found) {
        return solution.status == Solution::Status::impossible ? std::nullopt : claimed;
    }
    const auto steps = static_cast<std::int64_t>(solution.steps);
    const bool loses = progressAfter(environment, solution.plan).outcome == TaskOutcome::failed;
    if (solution.isProvedShortest && !loses) {
        return steps;
    }
    const bool isDisproved =
        claimed && (solution.isProvedShortest ? *claimed < steps : !loses && *claimed > steps);
    return isDisproved ? std::nullopt : claimed;
}

std::optional<std::int64_t> fewestSteps(Environment& environment) {
    const TaskSettings& task = *environment.session().settings().task;
    if (task.plan.empty() || !task.optimal) {
        return provedOr(environment, task.optimal);
    }
    // Generated tasks have both a plan and `optimal`. The plan is only replayed, since proving each task
    // again would take many times as long as playing it.
    const TaskProgress planned = progressAfter(environment, task.plan);
    return planned.outcome == TaskOutcome::won && planned.steps == *task.optimal
               ? task.optimal
               : provedOr(environment, std::nullopt);
}

/// Finds by binary search the turn before which a plan exists and after which none can. The search is valid
/// because a lost game stays lost.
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

Value turnOf(Environment& environment, const PlayId& play) {
    Session& session = environment.session();
    Value result;
    if (session.progress.steps > 0) {
        result =
            environment.result().add("sentence", environment.observe(Observable::sentence, session.player()));
        result.add("reward", session.progress.reward);
    }
    Value turn = Value::map()
                     .add("task", play.task)
                     .add("repeat", play.repeat)
                     .add("steps", session.progress.steps)
                     .add("instruction", instructionOf(session));
    Words actions;
    turn.add("observation", toText(detailsOf(session, session.player(), &actions)));
    return turn.add("actions", Value::listOf(actions)).add("result", std::move(result));
}

AgentAnswer readAnswer(std::string line) {
    Value answer;
    try {
        answer = line.starts_with('{') ? parseJson(line) : Value();
    } catch (const DocumentError&) {
        return {std::move(line)};
    }
    try {
        return answer["step"].isText() ? AgentAnswer{answer["step"].text(), AgentUsage::from(answer["usage"])}
                                       : AgentAnswer{std::move(line)};
    } catch (const DocumentError& error) {
        throw AgentError(error.what());
    }
}

TaskResult playTask(Environment& environment, const PlayId& play, const Agent& agent) {
    Session& session = environment.session();
    TaskResult result;
    result.id = play.task;
    result.repeat = play.repeat;
    result.isImpossible = session.settings().task->impossible;
    result.optimal = result.isImpossible ? std::nullopt : fewestSteps(environment);
    try {
        while (!session.progress.outcome) {
            const auto [said, usage] = agent(environment, play);
            result.usage.add(usage);
            if (result.usage.countNames() > limits::usageNames) {
                throw AgentError(
                    formatted("`usage` passes the limit of {} names in a task", limits::usageNames));
            }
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
    } else if (result.optimal && result.steps < *result.optimal) {
        environment.reset();
        result.optimal = provedOr(environment, std::nullopt);
    }
    return result;
}

}  // namespace satchel::core
