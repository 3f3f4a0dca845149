#pragma once

#include <optional>

#include "io/status.hpp"
#include "session/session.hpp"

namespace satchel::core::cli {

/// One line sent to `serve` or to a room.
struct Request {
    Step step;
    std::optional<Value> id;
    bool isPlayers = false;
    Words observed;
    std::optional<Value> episode;
};

/// Throws a StepError; what it had read by then, such as the id, stays in `request`.
void readRequest(const Language& language, std::string_view line, Request& request);

/// For a client who is only a player. Throws the error `not-allowed` if it asks for a scene to be loaded, or
/// for the hash, which covers what a player cannot see; that is then no longer observed.
void readPlayersRequest(const Language& language, std::string_view line, Request& request);

/// Adds the id, what was to be observed and, with a goal, `done`.
void completeReply(Session& session, EntityId actor, const Request& request, Value& reply);

}  // namespace satchel::core::cli
