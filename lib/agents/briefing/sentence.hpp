#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

/// Returns one sentence that tells the actor what the last step did, or why the step failed.
std::string sentenceOf(const Session& session, EntityId actor);

}  // namespace satchel::core
