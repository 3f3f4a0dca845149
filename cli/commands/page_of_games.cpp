#include "base/system.hpp"
#include "briefing/details.hpp"
#include "briefing/goal_words.hpp"
#include "briefing/sentence.hpp"
#include "commands/commands.hpp"
#include "environment/task_labels.hpp"
#include "evaluation/result_file.hpp"
#include "evaluation/scores.hpp"
#include "evaluation/task_file.hpp"
#include "io/output.hpp"
#include "report/page.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

/// The results of each task by its id, in the order of their repeats.
using ResultsByTask = std::map<std::string, std::map<std::size_t, TaskResult>>;

/// Reads the results that belong to the tasks. As in `eval`, the first result of a play counts.
ResultsByTask readResults(const std::string& path, const TaskFile& tasks, Documents& documents) {
    const std::uint32_t number = documents.registerFile(path);
    const Descriptor file = openFile(path, Access::read);
    LineReader lines(file.number(), path);
    ResultsByTask results;
    std::optional<ResultHash> agent;
    std::size_t turns = 0;
    for (std::uint32_t line = 1; const std::optional<std::string_view> text = lines.next(); ++line) {
        try {
            const TaskResult result = trim(*text).empty()
                                          ? TaskResult()
                                          : TaskResult::from(parseJson(*text, number, limits::nesting, line));
            const TaskFile::Entry* entry = tasks.find(result.id);
            if (entry == nullptr) {
                continue;
            }
            tasks.requireSameTask(result, *entry, "give the task file and the --scene that eval was given");
            if (result.agentHash &&
                std::exchange(agent, result.agentHash).value_or(*result.agentHash) != result.agentHash) {
                throw ResultMismatch(
                    "this result is of another agent than those before it; make a page for each agent");
            }
            if ((turns += result.turns.size()) > limits::turnsInAPage) {
                throw ResultMismatch(formatted(
                    "the results pass the limit of {} turns in a page; give a file with fewer tasks",
                    limits::turnsInAPage));
            }
            results[result.id].emplace(result.repeat, result);
        } catch (const ResultMismatch& mismatch) {
            documents.rethrow({{number, line, 1}, mismatch.what()});
        } catch (const DocumentError& error) {
            documents.rethrow(error);
        }
    }
    if (results.empty()) {
        throw FileError(path + ": error: it has no result of these tasks; `satchel eval --out` writes them");
    }
    return results;
}

/// Replays games, to find what the agent saw. Most lines of an observation are the same from turn to turn, so
/// each line is stored once, and an observation is a list of indexes.
class GameReplayer {
public:
    /// Throws ResultMismatch if the replay ends otherwise than the result says.
    Value describe(const TaskResult& result, Environment environment) {
        Session& session = environment.session();
        Value views = Value::List{viewOf(session)};
        Value sentences = Value::list();
        for (const Turn& turn : result.turns) {
            environment.takeTurn(turn.said);
            sentences.push(sentenceOf(session, session.player()));
            views.push(viewOf(session));
        }
        if (session.progress.outcome != result.outcome || session.progress.steps != result.steps) {
            throw ResultMismatch(
                formatted("the steps of task {} no longer end as its result says; give the task file and the "
                          "--scene that eval was given",
                          cite(result.id)));
        }
        return result.toValue().add("views", std::move(views)).add("sentences", std::move(sentences));
    }

    Value lines() const { return lines_; }

private:
    Value viewOf(Session& session) {
        const std::string text = toText(detailsOf(session, session.player()));
        Value view = Value::list();
        for (const std::string_view line : splitAt(trim(text), '\n')) {
            const auto [known, isNew] = indexByLine_.try_emplace(std::string(line), indexByLine_.size());
            if (isNew) {
                lines_.push(line);
            }
            view.push(known->second);
        }
        return view;
    }

    Value lines_ = Value::list();
    TextMap<std::size_t> indexByLine_;
};

/// The task's own plan if that wins, or else the solver's. Empty if neither wins.
Words winningPlanOf(const Environment& environment) {
    const TaskSettings& task = *environment.session().settings().task;
    if (task.impossible) {
        return {};
    }
    if (!task.plan.empty() && planWins(environment)) {
        return task.plan;
    }
    Session copy = environment.session().independentCopy();
    const Words plan = solveForScore(copy, true).plan;
    return progressAfter(environment, plan).outcome == TaskOutcome::won ? plan : Words();
}

}  // namespace

Exit writePageOfGames(const AuditCommandOptions& options) {
    const TaskOpener opener = openerForTaskFile(options.scene.path, options.base);
    TaskFile tasks(options.scene.path, opener, {});
    const ResultsByTask results = readResults(options.results, tasks, opener.documents());
    requireAnotherFile(opener.documents(), options.output, "--output");
    std::size_t repeats = 1;
    for (const auto& [id, plays] : results) {
        repeats = std::max(repeats, plays.rbegin()->first);
    }
    Scores scores(repeats > 1 ? std::optional(repeats) : std::nullopt);
    GameReplayer replayer;
    Value games = Value::list();
    while (const std::optional<TaskFile::Task> task = tasks.next()) {
        const auto found = results.find(task->play.task);
        if (found == results.end()) {
            continue;
        }
        const Value plan = Value::listOf(winningPlanOf(task->environment));
        for (const auto& [repeat, result] : found->second) {
            scores.add(result);
            try {
                games.push(replayer.describe(result, task->environment.clone())
                               .add("instruction", instructionOf(task->environment.session()))
                               .add("plan", plan));
            } catch (const ResultMismatch& mismatch) {
                throw FileError(formatted("{}: error: {}", options.results, mismatch.what()));
            }
        }
    }
    const Value data = Value::map()
                           .add("title", std::filesystem::path(options.results).filename().string())
                           .add("unplayed", tasks.countPlays() * repeats - games.elements().size())
                           .add("summary", scores.toValue())
                           .add("games", games)
                           .add("lines", replayer.lines());
    replaceFile(options.output, gamesPage(data));
    return Exit::fine;
}

}  // namespace satchel::core::cli
