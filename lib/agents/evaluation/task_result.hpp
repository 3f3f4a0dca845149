#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "evaluation/result_hashes.hpp"
#include "evaluation/usage.hpp"
#include "session/task_progress.hpp"

namespace satchel::core {

/// One answer of an agent, and what came of it.
struct Turn {
    std::string said;
    /// The step as it was interpreted. Empty if the answer was run as written.
    std::string read;
    /// The code of a refusal or an error. Empty if the step succeeded.
    std::string failure;
    bool isError = false;
};

/// A line of `eval --out`.
struct TaskResult {
    std::string id;
    /// Which play of the task this is, from 1.
    std::size_t repeat = 1;
    /// None if the agent failed.
    std::optional<TaskOutcome> outcome;
    std::string agentError;
    double reward = 0;
    std::int64_t steps = 0;
    std::optional<std::int64_t> optimal;
    bool isImpossible = false;
    std::optional<std::size_t> lostAt;
    std::vector<Turn> turns;
    AgentUsage usage;
    /// These hashes identify the task and the agent: see result_hashes.hpp. Results of release 1.1 have
    /// neither.
    std::optional<ResultHash> taskHash;
    std::optional<ResultHash> agentHash;

    Value toValue() const;
    /// Throws DocumentError.
    static TaskResult from(const Value& line);
};

}  // namespace satchel::core
