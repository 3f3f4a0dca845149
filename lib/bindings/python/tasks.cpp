#include <pybind11/stl.h>

#include "batch/task_dealer.hpp"
#include "briefing/details.hpp"
#include "briefing/sentence.hpp"
#include "evaluation/built_in_agents.hpp"
#include "evaluation/scores.hpp"
#include "evaluation/whole_plans.hpp"
#include "python/guarded.hpp"
#include "python/task_set.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "tasks/task_generator.hpp"

namespace satchel::core::python {
namespace {

using GuardedEpisode = Guarded<Environment>;

/// The observation, the actions, the reward, terminated, truncated, the steps, the reason, `read` and the
/// outcome.
using TurnReport = std::tuple<std::string, Words, double, bool, bool, std::int64_t, std::string, std::string,
                              std::string_view>;

/// Runs the step or, if there is none, restarts the task.
TurnReport takeTurn(GuardedEpisode& episode, const std::optional<std::string>& step, bool showsDetails) {
    return episode.use([&](Environment& environment) {
        Session& session = environment.session();
        if (step) {
            environment.takeTurn(*step);
        } else {
            environment.reset();
        }
        std::string text = step ? sentenceOf(session, session.player()) + '\n' : "";
        Words actions;
        if (showsDetails) {
            text += toText(detailsOf(session, session.player(), &actions));
        } else {
            text += session.tree(session.player()).text();
            actions = legalActions(session, session.player());
        }
        const TaskProgress& progress = session.progress;
        return TurnReport(std::move(text), std::move(actions), progress.reward, progress.isTerminated(),
                          progress.isTruncated(), progress.steps, session.outcome().reason(),
                          environment.lastRequest().read, progress.outcome ? nameOf(*progress.outcome) : "");
    });
}

/// `agent` is the name of a built-in agent, or a function that takes a turn and returns a step and an error
/// message. The message is empty unless the agent has no step.
std::string playEpisode(const TaskSet& tasks, const std::string& id, std::size_t repeat,
                        const std::string& task, std::uint32_t line, const py::object& agent) {
    const auto ask = [&agent](Environment& environment, const PlayId& play) {
        const std::string turn = toJson(turnOf(environment, play));
        const py::gil_scoped_acquire gil;
        const auto [step, fault] = agent(turn).cast<std::pair<std::string, std::string>>();
        return fault.empty() ? readAnswer(step) : throw AgentError(fault);
    };
    const Agent player =
        py::isinstance<py::str>(agent) ? builtInAgent(agent.cast<std::string>()) : Agent(ask);
    if (!player) {
        fail(Code::badArgument, "an agent is a function, \"random\", \"greedy\" or \"oracle\"");
    }
    const ResultHash agentHash =
        hashOfAgent(py::isinstance<py::str>(agent) ? agent.cast<std::string>() : "a Python function");
    const py::gil_scoped_release released;
    Environment environment = tasks.open(task, line);
    environment.session().onSearchProgress = checkSignalsInSearch;
    TaskResult result = playTask(environment, {id, repeat}, player);
    result.taskHash = tasks.hashOf(task, environment);
    result.agentHash = agentHash;
    return toJson(result.toValue());
}

/// Returns the task's id and its warnings.
std::pair<std::string, Words> checkTask(const TaskSet& tasks, const std::string& task, std::uint32_t line) {
    Words warnings;
    tasks.check(task, line, warnings);
    return {tasks.opener().idOf(parseJson(task), line), warnings};
}

std::unique_ptr<GuardedEpisode> openEpisode(const TaskSet& tasks, const std::string& task, std::uint32_t line,
                                            bool isExact) {
    Environment environment = tasks.open(task, line);
    environment.setLooseness(isExact ? Looseness::exact : Looseness::loose, Looseness::exact);
    return std::make_unique<GuardedEpisode>(std::move(environment));
}

TaskGenerator makeGenerator(const TaskSet& tasks, std::uint64_t seed,
                            std::optional<std::pair<int, int>> length, double impossible,
                            const std::string& tier) {
    return {tasks.opener(),
            {seed, length ? std::optional(Range{length->first, length->second}) : std::nullopt, impossible,
             taskTierCalled(tier)}};
}

std::string promptOfTask(const TaskSet& tasks, const std::string& task) {
    Environment environment = tasks.open(task, 1);
    return promptOf(environment);
}

double scoreOfReply(const TaskSet& tasks, const std::string& task, const std::string& reply) {
    Environment environment = tasks.open(task, 1);
    return scoreReply(environment, reply);
}

std::string summarise(const Words& results, std::optional<std::size_t> repeats) {
    Scores scores(repeats);
    for (const std::string& result : results) {
        scores.add(TaskResult::from(parseJson(result)));
    }
    return toJson(scores.toValue());
}

}  // namespace

void bindTasks(py::module_& module) {
    const py::call_guard<py::gil_scoped_release> withoutGil;
    py::class_<GuardedEpisode>(module, "Episode").def("turn", takeTurn);
    py::class_<TaskGenerator>(module, "Generator")
        .def(
            "make",
            [](const TaskGenerator& generator, std::size_t index) { return toJson(generator.make(index)); },
            withoutGil);
    py::class_<TaskSet>(module, "TaskSet")
        .def(py::init([](const std::string& path, const std::string& json, const std::string& origin) {
            const py::gil_scoped_release released;
            return std::make_unique<TaskSet>(path, json, origin);
        }))
        .def("check", checkTask, withoutGil)
        .def("open", openEpisode, withoutGil)
        .def("play", playEpisode)
        .def("prompt", promptOfTask, withoutGil)
        .def("score", scoreOfReply, withoutGil)
        .def("generator", makeGenerator, withoutGil);
    py::class_<TaskDealer>(module, "Dealer")
        .def(py::init<std::string_view>())
        .def("next", [](TaskDealer& dealer, std::size_t tasks) {
            return dealer.next(std::max<std::size_t>(tasks, 1));
        });
    module.def("is_single_task", [](const std::string& path) { return isSingleTask(path); });
    module.attr("most_repeats") = limits::repeats;
    module.def("summarise", summarise, withoutGil);
}

}  // namespace satchel::core::python
