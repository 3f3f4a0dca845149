#pragma once

#include <functional>
#include <memory>

#include "environment/request.hpp"
#include "loose/loose_reading.hpp"
#include "scenes/scene.hpp"
#include "session/opening.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A scene as an agent sees it. `serve`, `mcp`, `play`, `do`, `eval`, rooms and Python are adapters over this
/// class.
class Environment {
public:
    /// `role` is the role in which the environment's steps run.
    Environment(std::shared_ptr<SceneLoader> loader, Session session, Role role)
        : loader_(std::move(loader)), session_(std::move(session)), role_(role) {}

    /// Returns an independent copy of the state, for another thread or another episode.
    Environment clone() const;
    /// Returns a clone that runs every step in the player's role.
    Environment cloneForPlayer() const;

    Session& session() { return session_; }
    const Session& session() const { return session_; }
    Documents& documents() const { return loader_->documents(); }

    /// Sets, for each role, how a step that does not work as written is reinterpreted. By default, no step is
    /// reinterpreted.
    void setLooseness(Looseness forPlayers, Looseness forAuthors) { looseness_ = {forAuthors, forPlayers}; }

    // A step that cannot be read is an outcome like any other. The actor is by default the player, and a
    // player's step counts in the scene's task.
    const Outcome& step(std::string_view text);
    const Outcome& stepFrom(const Value& step);
    /// Runs an agent's answer. Even a blank answer counts as a step.
    const Outcome& takeTurn(std::string_view text);

    /// Runs the step that `read(language)` returns; `read` may throw a StepError. The step is never
    /// reinterpreted, and does not count in a task.
    const Outcome& stepBy(const std::function<Step(const Language&)>& read);

    /// Runs a line of the protocol of `serve`, and returns the reply. If `guest` is given, that guest is the
    /// actor.
    Value answer(std::string_view line, std::string_view guest = {});

    /// The request that ran last. Its step has no verb if the request was blank or could not be read.
    const Request& lastRequest() const { return request_; }
    Role lastRole() const { return request_.isPlayers ? Role::player : role_; }
    /// The last step's result, with the key `read` if the step was reinterpreted.
    Value result() const;

    Value observe(Observable what, EntityId actor);
    /// Whether the scene has a goal and the player has reached it.
    bool isDone() { return session_.isGoalReached(); }

    /// Restores the scene as it was loaded, and returns the author's steps that were run to do so.
    Words reset();
    /// Lets a request start a new episode from `scene`, with the request's own keys laid over the scene.
    void allowEpisodesOf(SceneDocument scene, Opening opening);

private:
    /// Calls `read` to fill in a new request. Returns the error if the request cannot be read.
    template <class Read>
    std::optional<StepError> readRequestBy(Read read);
    const Outcome& runAsWritten(const std::optional<StepError>& unread, EntityId actor = {});
    /// Runs the current request for the player, with the loose reading that its role allows, and counts the
    /// step in the task.
    const Outcome& runRequest(const std::optional<StepError>& unread);
    const Outcome& refuseAsOver();
    void readAgain(Looseness looseness);
    /// Runs the reading if there is exactly one, and otherwise reports why the step fails. `written` is the
    /// step that has just failed.
    void follow(Readings readings, std::string_view written);
    void runInstead(std::string_view text);
    void startEpisode(const Value& overlay);
    /// Adds `steps`, `reward` and the rest, if there is a task.
    void addProgress(Value& reply) const;

    std::shared_ptr<SceneLoader> loader_;
    Session session_;
    Role role_;
    /// Indexed by role.
    std::array<Looseness, 2> looseness_ = {};
    Request request_;
    Conversation conversation_;
    SceneDocument episodeScene_;
    Opening episodeOpening_;
};

}  // namespace satchel::core
