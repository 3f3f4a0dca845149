#pragma once

#include <functional>
#include <stdexcept>

#include "environment/environment.hpp"
#include "evaluation/task_result.hpp"

namespace satchel::core {

/// Thrown by an agent that has no answer. It ends the task as `agent-error`.
class AgentError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Names one play of a task.
struct PlayId {
    std::string task;
    /// From 1.
    std::size_t repeat = 1;
};

struct AgentAnswer {
    std::string step;
    AgentUsage usage = {};
};

/// An agent is a function that returns its next step.
using Agent = std::function<AgentAnswer(Environment& environment, const PlayId& play)>;

/// What an agent is sent for a turn.
Value turnOf(Environment& environment, const PlayId& play);

/// Reads the line `{"step": TEXT, "usage": MAP}`, a form that also lets an agent send line breaks. Any other
/// line is the step itself. Throws AgentError if the usage is faulty.
AgentAnswer readAnswer(std::string line);

/// Plays a task that has just been opened to its end.
TaskResult playTask(Environment& environment, const PlayId& play, const Agent& agent);

}  // namespace satchel::core
