#include "tasks/task_generator.hpp"

#include "base/numbers.hpp"
#include "environment/task_labels.hpp"
#include "evaluation/greedy_agent.hpp"
#include "serialization/json.hpp"
#include "tasks/hard_world.hpp"
#include "tasks/invented_world.hpp"

namespace satchel::core {
namespace {

/// A shorter puzzle has too few choices to defeat the scripts.
constexpr int shortestHardTask = 8;
/// Few puzzles need more steps than this, so making a longer task would take minutes.
constexpr int longestHardTask = 24;
/// A hard task of up to this many steps has a proved `optimal`.
constexpr int longestProvedHardTask = 18;

Range usualLengthOf(TaskTier tier, bool hasCatalog) {
    return tier == TaskTier::hard ? Range{10, longestProvedHardTask} : Range{hasCatalog ? 1 : 3, 10};
}

}  // namespace

TaskTier taskTierCalled(std::string_view name) {
    const auto found = std::ranges::find(taskTierNames, foldCase(name));
    if (found == taskTierNames.end()) {
        fail(Code::badArgument, "the tier must be default or hard, not {}", cite(name));
    }
    return static_cast<TaskTier>(found - taskTierNames.begin());
}

TaskGenerator::TaskGenerator(TaskOpener opener, const TaskOptions& options)
    : opener_(std::move(opener)),
      length_(options.length.value_or(usualLengthOf(options.tier, !opener_.base().isNull()))),
      impossible_(options.impossible),
      tier_(options.tier) {
    if (length_.least < 1 || length_.least > length_.most || length_.most > limits::generatedLength) {
        fail(Code::badArgument, "the length must be a range within 1-{}, not {}-{}", limits::generatedLength,
             length_.least, length_.most);
    }
    if (!(impossible_ >= 0 && impossible_ <= 1)) {
        fail(Code::badArgument, "the share of impossible tasks must be from 0 to 1, not {}", impossible_);
    }
    key_ = formatted("{} {}-{} {}", options.seed, length_.least, length_.most, formatNumber(impossible_));
    if (tier_ == TaskTier::hard) {
        if (!opener_.base().isNull()) {
            fail(Code::badArgument, "the hard tier invents its own worlds, so it takes no scene");
        }
        if (length_.least < shortestHardTask || length_.most > longestHardTask) {
            fail(Code::badArgument, "the length of hard tasks must be a range within {}-{}, not {}-{}",
                 shortestHardTask, longestHardTask, length_.least, length_.most);
        }
        key_ += " hard";
    }
    if (!opener_.base().isNull() && !catalog_.emplace(opener_.openBase()).hasGoals()) {
        fail(Code::badArgument,
             "the scene has no recipe and no item with a price to make tasks of; leave it out for invented "
             "worlds");
    }
    // Results are stored by task id, so tasks made with other options or from another scene must get other
    // ids.
    idPrefix_ = formatted("{:06x}", KeyedDice(key_ + toJson(opener_.base())).next() >> 40U);
}

std::optional<Solution> TaskGenerator::prove(const Value& scene) const {
    // There is no time limit, since that would make the tasks depend on the machine.
    // A hard draft that the relaxation does not settle is cheaper to replace than to search further.
    const SolverOptions limits =
        tier_ == TaskTier::hard ? SolverOptions{.states = 150'000, .time = {}, .triesOnlyRelaxedProofs = true}
                                : SolverOptions{.states = 60'000, .time = {}};
    try {
        Environment environment = opener_.open(scene);
        Session& session = environment.session();
        return solve(session, session.player(), *session.settings().goal->form, limits);
    } catch (const FileError&) {
        return std::nullopt;
    }
}

std::optional<Solution> TaskGenerator::planFor(const Draft& draft) const {
    std::optional<Solution> solution = prove(draft.scene);
    if (solution && solution->status == Solution::Status::unknown && !draft.narrowed.isNull() &&
        length_.most > longestProvedHardTask && (solution = prove(draft.narrowed))) {
        solution->isProvedShortest = false;
    }
    return solution;
}

Draft TaskGenerator::draft(KeyedDice& dice, int length) const {
    if (tier_ == TaskTier::hard) {
        return inventHardWorld(dice, length);
    }
    return catalog_ ? catalog_->draft(dice, length) : inventWorld(dice, length);
}

bool TaskGenerator::meetsTheTier(const Draft& draft, const Solution& solution) const {
    if (!solution.isProvedShortest && (tier_ != TaskTier::hard || solution.steps <= longestProvedHardTask)) {
        return false;
    }
    Environment environment = opener_.open(withTask(draft.scene, draft.milestones, 0, solution));
    // The solver knows only the goal, so its plan may kill the player or meet the task's `fail`.
    if (!planWins(environment)) {
        return false;
    }
    if (tier_ != TaskTier::hard) {
        return true;
    }
    GreedyAgent greedy;
    while (!environment.session().progress.outcome) {
        environment.takeTurn(greedy.nextStep(environment.session()));
    }
    return environment.session().progress.outcome != TaskOutcome::won;
}

Value TaskGenerator::withTask(Value scene, const Words& milestones, std::size_t index,
                              const Solution& solution) const {
    Value task = Value::map().add("id", formatted("{}-{}", idPrefix_, index));
    // The step limit is the same for every task, since a limit based on the answer would give the answer
    // away. In the hard tier it is 1.4 times the greatest length, rounded up.
    if (tier_ == TaskTier::hard) {
        task.add("maxSteps", (14 * length_.most + 9) / 10).add("reveal", true);
    } else {
        task.add("maxSteps", 20 + 4 * length_.most);
    }
    task.addUnlessEmpty("milestones", Value::listOf(milestones));
    if (solution.status == Solution::Status::impossible) {
        task.add("impossible", true);
    } else if (solution.isProvedShortest) {
        task.add("optimal", solution.steps);
    }
    task.addUnlessEmpty("plan", Value::listOf(solution.plan));
    return scene.add("task", std::move(task));
}

Value TaskGenerator::make(std::size_t index) const {
    constexpr int mostDrafts = 2000;
    // A hard draft takes long to make, so the length that is accepted widens after fewer drafts.
    const int draftsForEachLeeway = tier_ == TaskTier::hard ? 2 : 12;
    KeyedDice dice(formatted("{} {}", key_, index));
    const bool isImpossible = dice.fraction() < impossible_;
    const int wanted = dice.between(length_.least, length_.most);
    int effort = wanted;
    for (int drafts = 0; drafts < mostDrafts; ++drafts) {
        const Draft drafted = draft(dice, effort);
        const std::optional<Solution> solution = drafted.scene.isNull() ? std::nullopt : planFor(drafted);
        if (!solution || solution->status != Solution::Status::found) {
            continue;
        }
        const auto steps = static_cast<int>(solution->steps);
        effort = std::clamp(effort + (steps < wanted ? 1 : steps > wanted ? -1 : 0), 1, 2 * wanted);
        const bool isNearEnough = std::abs(steps - wanted) <= wanted / 6 + drafts / draftsForEachLeeway;
        if (!isNearEnough || steps < length_.least || steps > length_.most ||
            !meetsTheTier(drafted, *solution)) {
            continue;
        }
        if (!isImpossible) {
            return withTask(drafted.scene, drafted.milestones, index, *solution);
        }
        // An impossible task is the twin of a draft that would have been accepted, so that the two kinds look
        // alike.
        const std::optional<Solution> proof = drafted.spoilt.isNull() ? std::nullopt : prove(drafted.spoilt);
        if (proof && proof->status == Solution::Status::impossible) {
            return withTask(drafted.spoilt, drafted.milestones, index, *proof);
        }
    }
    fail(Code::limit,
         "{} drafts gave no {}task of {} to {} steps that could be proved; try a shorter length, or a player "
         "with a larger bag",
         mostDrafts, isImpossible ? "impossible " : "", length_.least, length_.most);
}

}  // namespace satchel::core
