#pragma once

#include "loose/readings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Whether a step that ended with this code is worth reading again, because it could not be parsed or a name
/// in it matched nothing.
bool callsForLooseReading(Code code);
inline bool callsForLooseReading(const Outcome& outcome) {
    return outcome.namesUnknownItem || (!outcome.isDone() && callsForLooseReading(outcome.code));
}

/// `phrasesOnly` allows only the scene's own `phrases`.
enum class Looseness : std::uint8_t { exact, phrasesOnly, loose };

/// What the previous step leaves for the next one to refer to.
struct Conversation {
    /// The word `it` refers to something that this step named.
    std::string previousStep;
    /// The readings between which the player was asked to choose, if the previous step was ambiguous.
    Words choices;
};

// Neither function below changes the world.

/// What a step that does not work as written could mean.
Readings readLoosely(Session& session, Frame frame, std::string_view text, Looseness looseness,
                     const Conversation& conversation);

/// What a model means by a reply that has more than a command, such as a thought and then `Action: STEP`.
/// Nothing is returned for text that is to be run as it is written.
std::optional<Readings> readReply(Session& session, Frame frame, std::string_view text,
                                  const Conversation& conversation);

}  // namespace satchel::core
