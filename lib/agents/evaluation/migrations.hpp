#pragma once

#include "evaluation/task_result.hpp"

namespace satchel::core {

/// Brings a result that an earlier release stored up to date. Release 1.1 stored the reward without the
/// penalty for giving up, and a summary must count all results alike.
inline TaskResult migrated(TaskResult result) {
    if (result.outcome == TaskOutcome::gaveUp && result.reward >= 0) {
        result.reward += wrongGiveUpReward;
    }
    return result;
}

}  // namespace satchel::core
