#pragma once

#include "io/status.hpp"
#include "session/session.hpp"

namespace satchel::core::cli {

/// The words that may come after this part of a line, sorted.
Words completionsAfter(const Session& session, std::string_view before);

}  // namespace satchel::core::cli
