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

/// What `give-up` pays in a task that is not labelled impossible.
inline constexpr double wrongGiveUpReward = -1;

/// How far a scene's task has come.
struct TaskProgress {
    std::int64_t steps = 0;
    std::optional<TaskOutcome> outcome;
    /// Of the last step, and of all.
    double reward = 0;
    double totalReward = 0;
    /// By milestone.
    std::vector<bool> hasPaid;

    bool isTruncated() const { return outcome == TaskOutcome::outOfSteps; }
    bool isTerminated() const { return outcome && !isTruncated(); }
};

/// Pays for the session's last step, which counts for so many, and ends the task if it is over. Requires a
/// task that has not ended.
void judgeTask(Session& session, int steps);

}  // namespace satchel::core
