#pragma once

#include "loose/readings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Reads a step by the table of wordings, resolving names among what the actor sees. Changes nothing.
Readings readByWordings(Session& session, EntityId actor, std::string_view text,
                        std::string_view previousStep);

}  // namespace satchel::core
