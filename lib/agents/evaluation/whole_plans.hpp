#pragma once

#include "environment/environment.hpp"

namespace satchel::core {

// A task that is played in one turn: the model reads a prompt, and replies with a whole plan.

/// The task as one text, with the world revealed.
std::string promptOf(Environment& environment);

/// Plays the reply's steps until the task ends, and returns the sum of the rewards.
double scoreReply(Environment& environment, std::string_view reply);

}  // namespace satchel::core
