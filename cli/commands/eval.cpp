#include <atomic>

#include "commands/commands.hpp"
#include "evaluation/built_in_agents.hpp"
#include "evaluation/result_file.hpp"
#include "evaluation/scores.hpp"
#include "evaluation/task_file.hpp"
#include "golden/parallel.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "process/line_process.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

/// One job's agent, which is built in or a process.
class Contestant {
public:
    explicit Contestant(const EvalOptions& options)
        : options_(options), builtIn_(builtInAgent(options.agent)) {}

    TaskResult play(TaskFile::Task& task) {
        TaskResult result = playToTheEnd(task);
        result.taskHash = task.hash;
        result.agentHash = hashOfAgent(options_.agent);
        return result;
    }

    void dismiss() {
        if (process_) {
            process_->dismiss();
        }
    }

private:
    TaskResult playToTheEnd(TaskFile::Task& task) {
        if (builtIn_) {
            return playTask(task.environment, task.play, builtIn_);
        }
        if (!process_ || !process_->isInStep()) {
            process_.emplace(options_.agent,
                             LineProcess::Terms{"the agent", Wiring::pipes, limits::stepBytes});
        }
        return playTask(task.environment, task.play, [&](Environment& environment, const PlayId& play) {
            return readAnswer(ask(turnOf(environment, play)));
        });
    }

    std::string ask(const Value& turn) {
        constexpr double usualTimeout = 120;
        try {
            return std::string(
                process_->ask(toJson(turn) + '\n', ProcessSeconds(options_.timeout.value_or(usualTimeout))));
        } catch (const ProcessFailure& failure) {
            process_.reset();
            throw AgentError(failure.what());
        }
    }

    const EvalOptions& options_;
    Agent builtIn_;
    std::optional<LineProcess> process_;
};

void requireSameRun(const TaskResult& earlier, const TaskFile::Entry& entry, const TaskFile& tasks,
                    const std::string& agent) {
    constexpr std::string_view advice = "give --out another file, or delete this one to start again";
    if (earlier.agentHash && earlier.agentHash != hashOfAgent(agent)) {
        throw ResultMismatch(
            formatted("task {} was played by another --agent command; {}", cite(earlier.id), advice));
    }
    tasks.requireSameTask(earlier, entry, advice);
}

/// Opens `--out`. Each task that has a result there is added to the scores, and marked as done.
ResultFile resumeResults(const EvalOptions& options, Documents& documents, TaskFile& tasks, Scores& scores) {
    std::size_t unchecked = 0;
    ResultFile out(options.out, documents, [&](const TaskResult& earlier) {
        const TaskFile::Entry* entry = tasks.find(earlier.id);
        if (entry == nullptr) {
            return true;
        }
        requireSameRun(earlier, *entry, tasks, options.agent);
        const bool isRetried = entry->isInShard && earlier.repeat <= options.repeats.value_or(1) &&
                               options.retriesErrors && !earlier.outcome;
        if (!isRetried && tasks.markDone(*entry, earlier.repeat)) {
            scores.add(earlier);
            unchecked += earlier.taskHash && earlier.agentHash ? 0U : 1U;
        }
        return !isRetried;
    });
    if (scores.plays() > 0) {
        complain(formatted(
            "satchel: keeping the {} results in {}{}", scores.plays(), options.out,
            unchecked == 0 ? ""
                           : formatted("; {} have no hashes, so they are matched by id alone", unchecked)));
    }
    return out;
}

}  // namespace

Exit evaluateAgent(const EvalOptions& options) {
    if (options.repeats > limits::repeats) {
        throw UsageError(formatted("--repeats must be at most {}", limits::repeats));
    }
    const TaskOpener opener = openerForTaskFile(options.tasks, options.scene);
    TaskFile tasks(options.tasks, opener, options.shard, options.repeats.value_or(1));
    requireAnotherFile(opener.documents(), options.out, "--out");
    Scores scores(options.repeats);
    ResultFile out = resumeResults(options, opener.documents(), tasks, scores);

    const std::size_t total = tasks.countPlays();
    Progress progress;
    std::mutex reporting;
    std::atomic<bool> hasFailed = false;
    const auto report = [&](const TaskResult& result) {
        const std::scoped_lock lock(reporting);
        out.add(result);
        scores.add(result);
        if (!result.outcome) {
            progress.clear();
            complain(formatted("satchel: task {}: {}", cite(result.id), result.agentError));
        }
        // After Ctrl-C, this line is what stays on the screen.
        progress.showBar(static_cast<std::size_t>(scores.plays()), total,
                         options.out.empty() ? ", not saved without --out" : ", saved; rerun to resume");
    };
    const auto runJob = [&](std::size_t /*job*/) {
        Contestant contestant(options);
        try {
            while (std::optional<TaskFile::Task> task = hasFailed ? std::nullopt : tasks.next()) {
                report(contestant.play(*task));
            }
        } catch (...) {
            hasFailed = true;
            throw;
        }
        contestant.dismiss();
    };
    const std::size_t jobs = std::min(options.jobs, total);
    forEachInParallel(jobs, jobs, runJob, [](std::size_t /*job*/) {});
    progress.clear();

    print(options.format == Format::text ? scores.toTable() : formatData(scores.toValue(), options.format));
    if (scores.agentErrors() > 0) {
        complain(formatted("satchel: {} of {} {} ended as agent-error, and count as lost{}",
                           scores.agentErrors(), total, options.repeats ? "plays" : "tasks",
                           options.out.empty() ? "" : "; --retry-errors plays them again"));
    }
    return Exit::fine;
}

}  // namespace satchel::core::cli
