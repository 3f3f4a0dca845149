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
    /// The step as it was sent, if it was sent as text.
    std::string said;
    /// The step as it was interpreted, if that differs from `said`.
    std::string read;
    /// The possible readings, if the step was rejected as ambiguous.
    Words choices;
    std::optional<Value> id;
    bool isPlayers = false;
    std::vector<Observable> observed;
    std::optional<Value> episode;

    /// Empties the request, but keeps its buffers for reuse.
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

/// Reads a step that is given as text, as `{"step": TEXT}` or in JSON form. Throws a StepError.
void readRequestsStep(const Language& language, const Value& step, Request& request);

/// Requires a cleared request. Throws a StepError; whatever was read before the error, such as the id, stays
/// in `request`.
void readRequest(const Language& language, std::string_view line, Request& request);

/// Reads a request from a client who is only a player. Throws the error `not-allowed` if the request asks to
/// load a scene, or asks for the hash, which covers what a player cannot see. The hash is then left out of
/// what is observed.
void readPlayersRequest(const Language& language, std::string_view line, Request& request);

}  // namespace satchel::core
