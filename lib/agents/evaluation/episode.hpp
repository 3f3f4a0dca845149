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

/// An agent is a function that returns its next step.
using Agent = std::function<std::string(Environment& environment, const std::string& id)>;

/// What an agent is sent for a turn.
Value turnOf(Environment& environment, const std::string& id);

/// Returns TEXT for the line `{"step": TEXT}`, a form that lets an agent send line breaks. Any other line is
/// returned unchanged.
std::string stepOfAnswer(std::string line);

/// Plays a task that has just been opened to its end.
TaskResult playTask(Environment& environment, const std::string& id, const Agent& agent);

}  // namespace satchel::core
