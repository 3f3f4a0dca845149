#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

/// What the agent is told: the task's instruction, or the goal in words. Empty without either.
std::string instructionOf(const Session& session);

/// `carry 2 Stick and be in Yard`
std::string conditionInWords(const World& world, const Condition& condition);

}  // namespace satchel::core
