#include "session/task_progress.hpp"

#include <algorithm>

#include "session/session.hpp"

namespace satchel::core {
namespace {

std::optional<TaskOutcome> outcomeOfTask(Session& session, const TaskSettings& task) {
    const EntityId player = session.player();
    // judgeTask has already dealt with giving up on a task that is not labelled impossible.
    if (session.hasGivenUp()) {
        return TaskOutcome::won;
    }
    if (!player || session.world()[player].isDead() ||
        (task.fail && session.isReached(*task.fail->form, player))) {
        return TaskOutcome::failed;
    }
    if (session.isGoalReached()) {
        return TaskOutcome::won;
    }
    return session.progress.steps == task.maxSteps ? std::optional(TaskOutcome::outOfSteps) : std::nullopt;
}

}  // namespace

void judgeTask(Session& session, int steps) {
    const TaskSettings& task = *session.settings().task;
    TaskProgress& progress = session.progress;
    progress.steps += steps;
    // A craft of many batches may take more steps than were left.
    if (task.maxSteps && progress.steps > *task.maxSteps) {
        progress.outcome = TaskOutcome::outOfSteps;
        return;
    }
    if (session.hasGivenUp() && !task.impossible) {
        // Without a penalty, giving up on the last step would win every impossible task at no risk.
        progress.outcome = TaskOutcome::gaveUp;
        progress.reward = wrongGiveUpReward;
        progress.totalReward += wrongGiveUpReward;
        return;
    }
    progress.hasPaid.resize(task.milestones.size());
    const auto paidBefore = std::ranges::count(progress.hasPaid, true);
    for (std::size_t index = 0; index < task.milestones.size(); ++index) {
        progress.hasPaid[index] =
            progress.hasPaid[index] || session.isReached(*task.milestones[index].form, session.player());
    }
    progress.outcome = outcomeOfTask(session, task);
    const auto shares = std::ssize(task.milestones) + 1;
    const auto paid =
        progress.outcome == TaskOutcome::won ? shares : std::ranges::count(progress.hasPaid, true);
    progress.reward = static_cast<double>(paid - paidBefore) / static_cast<double>(shares);
    progress.totalReward = static_cast<double>(paid) / static_cast<double>(shares);
}

}  // namespace satchel::core
