#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

/// Makes the first character a capital if it is a lower-case ASCII letter.
std::string capitalised(std::string text);

/// Returns one sentence that tells the actor what the last step did, or why the step failed.
std::string sentenceOf(const Session& session, EntityId actor);

}  // namespace satchel::core
