#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

/// Returns the task's instruction, or else the goal in words. Empty if the scene has neither.
std::string instructionOf(const Session& session);

/// Returns text such as `carry 2 Stick and be in Yard`.
std::string conditionInWords(const World& world, const Condition& condition);

}  // namespace satchel::core
