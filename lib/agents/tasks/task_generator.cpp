#include "tasks/task_generator.hpp"

#include "base/numbers.hpp"
#include "serialization/json.hpp"
#include "tasks/invented_world.hpp"

namespace satchel::core {

TaskGenerator::TaskGenerator(TaskOpener opener, const TaskOptions& options)
    : opener_(std::move(opener)),
      length_(options.length.value_or(Range{opener_.base().isNull() ? 3 : 1, 10})),
      impossible_(options.impossible) {
    if (length_.least < 1 || length_.least > length_.most || length_.most > limits::generatedLength) {
        fail(Code::badArgument, "the length must be a range within 1-{}, not {}-{}", limits::generatedLength,
             length_.least, length_.most);
    }
    if (!(impossible_ >= 0 && impossible_ <= 1)) {
        fail(Code::badArgument, "the share of impossible tasks must be from 0 to 1, not {}", impossible_);
    }
    key_ = formatted("{} {}-{} {}", options.seed, length_.least, length_.most, formatNumber(impossible_));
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
    constexpr std::size_t states = 60'000;
    try {
        Environment environment = opener_.open(scene);
        Session& session = environment.session();
        return solve(session, session.player(), *session.settings().goal->form,
                     {.states = states, .time = {}});
    } catch (const FileError&) {
        return std::nullopt;
    }
}

Value TaskGenerator::withTask(Value scene, std::size_t index, const Solution& solution) const {
    const std::string id = formatted("{}-{}", idPrefix_, index);
    // The step limit is the same for every task, since a limit based on the answer would give the answer
    // away.
    Value task = Value::map().add("id", id).add("maxSteps", 20 + 4 * length_.most);
    if (solution.status == Solution::Status::impossible) {
        task.add("impossible", true);
    } else {
        task.add("optimal", solution.steps).add("plan", Value::listOf(solution.plan));
    }

    return scene.add("task", std::move(task));
}

Value TaskGenerator::make(std::size_t index) const {
    constexpr int mostDrafts = 2000;
    constexpr int draftsForEachLeeway = 12;
    KeyedDice dice(formatted("{} {}", key_, index));
    const bool isImpossible = dice.fraction() < impossible_;
    const int wanted = dice.between(length_.least, length_.most);
    int effort = wanted;
    for (int drafts = 0; drafts < mostDrafts; ++drafts) {
        const Draft draft = catalog_ ? catalog_->draft(dice, effort) : inventWorld(dice, effort);
        const std::optional<Solution> solution = draft.scene.isNull() ? std::nullopt : prove(draft.scene);
        if (!solution || solution->status != Solution::Status::found) {
            continue;
        }
        const auto steps = static_cast<int>(solution->steps);
        effort = std::clamp(effort + (steps < wanted ? 1 : steps > wanted ? -1 : 0), 1, 2 * wanted);
        const bool isNearEnough = std::abs(steps - wanted) <= wanted / 6 + drafts / draftsForEachLeeway;
        if (!isNearEnough || steps < length_.least || steps > length_.most || !solution->isProvedShortest) {
            continue;
        }
        if (!isImpossible) {
            return withTask(draft.scene, index, *solution);
        }
        // An impossible task is the twin of a draft that would have been accepted, so that the two kinds look
        // alike.
        const std::optional<Solution> proof = draft.spoilt.isNull() ? std::nullopt : prove(draft.spoilt);
        if (proof && proof->status == Solution::Status::impossible) {
            return withTask(draft.spoilt, index, *proof);
        }
    }
    fail(Code::limit,
         "{} drafts gave no {}task of {} to {} steps that could be proved; try a shorter length, or a player "
         "with a larger bag",
         mostDrafts, isImpossible ? "impossible " : "", length_.least, length_.most);
}

}  // namespace satchel::core
