#pragma once

#include "io/status.hpp"
#include "session/session.hpp"

namespace satchel::core::cli {

/// The words that may come after this part of a line, sorted. A player is offered no secret.
Words completionsAfter(const Session& session, Role role, std::string_view before);

}  // namespace satchel::core::cli
