#pragma once

#include "loose/readings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Whether a step that ended so is worth reading again: it could not be read, or names nothing.
bool callsForLooseReading(Code code);

/// With `phrasesOnly`, it takes nothing but the scene's own `phrases`.
enum class Looseness : std::uint8_t { exact, phrasesOnly, loose };

/// What a step that does not work as written could mean. `it` is something that the previous step named. It
/// changes nothing.
Readings readLoosely(Session& session, Frame frame, std::string_view text, Looseness looseness,
                     std::string_view previousStep);

}  // namespace satchel::core
