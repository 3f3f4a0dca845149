#pragma once

#include <optional>

#include "session/session.hpp"

namespace satchel::core {

enum class Observable : std::uint8_t { tree, text, actions, hash };
inline constexpr auto observableNames = std::to_array<std::string_view>({"tree", "text", "actions", "hash"});

/// One line sent to `serve` or to a room.
struct Request {
    Step step;
    std::optional<Value> id;
    bool isPlayers = false;
    std::vector<Observable> observed;
    std::optional<Value> episode;

    /// Keeps its buffers.
    void clear() {
        id.reset();
        isPlayers = false;
        observed.clear();
        episode.reset();
        step.verb = nullptr;
    }
};

/// Requires a cleared request. Throws a StepError; what it had read by then, such as the id, stays in
/// `request`.
void readRequest(const Language& language, std::string_view line, Request& request);

/// For a client who is only a player. Throws the error `not-allowed` if it asks for a scene to be loaded, or
/// for the hash, which covers what a player cannot see; that is then no longer observed.
void readPlayersRequest(const Language& language, std::string_view line, Request& request);

}  // namespace satchel::core
