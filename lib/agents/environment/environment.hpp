#pragma once

#include <functional>
#include <memory>

#include "environment/request.hpp"
#include "loose/loose_reading.hpp"
#include "scenes/scene.hpp"
#include "session/opening.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A scene as an agent meets it. `serve`, `mcp`, `play`, `do`, `eval`, rooms and Python are adapters over
/// this.
class Environment {
public:
    /// Its steps are sent in this role.
    Environment(std::shared_ptr<SceneLoader> loader, Session session, Role role)
        : loader_(std::move(loader)), session_(std::move(session)), role_(role) {}

    /// The same state, for another thread or another episode.
    Environment clone() const;
    /// A clone whose steps are all a player's.
    Environment cloneForPlayer() const;

    Session& session() { return session_; }
    const Session& session() const { return session_; }
    Documents& documents() const { return loader_->documents(); }

    /// How a step that does not work as written is read again, by its role. By default it is not.
    void setLooseness(Looseness forPlayers, Looseness forAuthors) { looseness_ = {forAuthors, forPlayers}; }

    // A step that cannot be read is an outcome like any other. The actor is by default the player, and a
    // player's step counts in the scene's task.
    const Outcome& step(std::string_view text);
    const Outcome& stepFrom(const Value& step);
    /// An agent's answer, which is a step even if it is blank.
    const Outcome& takeTurn(std::string_view text);

    /// `read(language)` gives the step, or throws a StepError. It is taken as it is, and counts in no task.
    const Outcome& stepBy(const std::function<Step(const Language&)>& read);

    /// Runs a line of the protocol of `serve`, and gives the reply. With a guest's name, it is that player's.
    Value answer(std::string_view line, std::string_view guest = {});

    /// What ran last. Its step has no verb if it was blank, or could not be read.
    const Request& lastRequest() const { return request_; }
    Role lastRole() const { return request_.isPlayers ? Role::player : role_; }
    /// The last step's result, with `read`.
    Value result() const;
    /// Adds `steps`, `reward` and the rest, if there is a task.
    void addProgress(Value& reply) const;

    Value observe(Observable what, EntityId actor);
    /// Whether the scene has a goal, and it holds for the player.
    bool isDone() { return session_.isGoalReached(); }

    /// Returns to the scene as it was loaded, and gives the author's steps that did so.
    Words reset();
    /// Lets a request start a new episode from this scene, with other keys laid over it.
    void allowEpisodesOf(SceneDocument scene, Opening opening);

private:
    /// Gives the error of a request that cannot be read.
    template <class Read>
    std::optional<StepError> readRequestBy(Read read);
    const Outcome& runAsWritten(const std::optional<StepError>& unread, EntityId actor = {});
    /// The player's request, with all that its role and the task bring.
    const Outcome& runRequest(const std::optional<StepError>& unread);
    const Outcome& refuseAsOver();
    void readAgain(Looseness looseness);
    /// Runs the only reading, or else says why the step fails. `written` is the step that has just failed.
    void follow(Readings readings, std::string_view written);
    void runInstead(std::string_view text);
    void startEpisode(const Value& overlay);

    std::shared_ptr<SceneLoader> loader_;
    Session session_;
    Role role_;
    /// By role.
    std::array<Looseness, 2> looseness_ = {};
    Request request_;
    Conversation conversation_;
    SceneDocument episodeScene_;
    Opening episodeOpening_;
};

}  // namespace satchel::core
