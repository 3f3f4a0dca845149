#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

/// What the last step did, or why it did not, as one sentence to this actor.
std::string sentenceOf(const Session& session, EntityId actor);

}  // namespace satchel::core
