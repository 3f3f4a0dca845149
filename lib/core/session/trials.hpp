#pragma once

#include <functional>

#include "moves/offers.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Plays moves as a player, through the same rules and hooks as steps. A trial makes no text or events, and
/// counts no revisions.
class Trials {
public:
    Trials(Session& session, EntityId actor, Playing playing = Playing::forTheState)
        : session_(session), actor_(actor) {
        log_.playing = playing;
    }

    /// `checkTime` is called now and then while hooks run, and may throw.
    Trials(Session& session, EntityId actor, std::function<void()> checkTime) : Trials(session, actor) {
        log_.checkTime = std::move(checkTime);
    }

    /// Returns whether the move succeeded. The caller rolls back in either case.
    bool play(const Move& move);
    bool wait(Millis duration);
    bool play(const Step& step);
    bool playText(std::string_view text);
    const StepLog& log() const { return log_; }
    const Outcome& outcome() const { return outcome_; }

    void forEachCandidate(const Offers::Attempt& attempt, const MoveVariants* variants = nullptr) const {
        Offers::offerAll(session_.world(), actor_, session_.language().moves().kinds, attempt, variants);
    }

private:
    template <class Work>
    bool attempt(Work work);

    Session& session_;
    EntityId actor_;
    Outcome outcome_;
    StepLog log_;
};

/// Visits each move that would succeed now, once for each item and data.
void forEachLegalMove(Session& session, EntityId actor, const std::function<void(const Move&)>& visit);
/// The moves of forEachLegalMove, as the text of steps.
Words legalActions(Session& session, EntityId actor);

}  // namespace satchel::core
