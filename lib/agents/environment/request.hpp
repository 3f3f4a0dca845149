#pragma once

#include <optional>

#include "session/session.hpp"

namespace satchel::core {

enum class Observable : std::uint8_t { tree, text, actions, hash, details, sentence };
inline constexpr auto observableNames =
    std::to_array<std::string_view>({"tree", "text", "actions", "hash", "details", "sentence"});

/// One line sent to `serve` or to a room.
struct Request {
    Step step;
    /// The step as it was sent, if that was text.
    std::string said;
    /// The step as it was taken, if that is not as it was said.
    std::string read;
    /// What it could mean, if it was turned down for meaning more than one thing.
    Words choices;
    std::optional<Value> id;
    bool isPlayers = false;
    std::vector<Observable> observed;
    std::optional<Value> episode;

    /// Keeps its buffers.
    void clear() {
        said.clear();
        read.clear();
        choices.clear();
        id.reset();
        isPlayers = false;
        observed.clear();
        episode.reset();
        step.verb = nullptr;
    }
};

/// For a step as text, as `{"step": TEXT}` or in JSON form. Throws a StepError.
void readRequestsStep(const Language& language, const Value& step, Request& request);

/// Requires a cleared request. Throws a StepError; what it had read by then, such as the id, stays in
/// `request`.
void readRequest(const Language& language, std::string_view line, Request& request);

/// For a client who is only a player. Throws the error `not-allowed` if it asks for a scene to be loaded, or
/// for the hash, which covers what a player cannot see; that is then no longer observed.
void readPlayersRequest(const Language& language, std::string_view line, Request& request);

}  // namespace satchel::core
