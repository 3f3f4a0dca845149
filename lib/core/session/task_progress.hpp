#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace satchel::core {

class Session;

enum class TaskOutcome : std::uint8_t { won, failed, gaveUp, outOfSteps };
inline constexpr auto taskOutcomeNames =
    std::to_array<std::string_view>({"won", "failed", "gave-up", "out-of-steps"});

inline std::string_view nameOf(TaskOutcome outcome) {
    return taskOutcomeNames.at(static_cast<std::size_t>(outcome));
}

/// The reward for `give-up` in a task that is not labelled impossible.
inline constexpr double wrongGiveUpReward = -1;

/// How far a scene's task has come.
struct TaskProgress {
    std::int64_t steps = 0;
    std::optional<TaskOutcome> outcome;
    /// The reward for the last step, and the total for all steps.
    double reward = 0;
    double totalReward = 0;
    /// For each milestone, whether its reward has been paid.
    std::vector<bool> hasPaid;

    bool isTruncated() const { return outcome == TaskOutcome::outOfSteps; }
    bool isTerminated() const { return outcome && !isTruncated(); }
};

/// Computes the reward for the session's last step, which counts as `steps` steps, and ends the task if it is
/// over. Requires a task that has not ended.
void judgeTask(Session& session, int steps);

}  // namespace satchel::core
