#include "session/trials.hpp"

#include <functional>

#include "moves/phrasing.hpp"

namespace satchel::core {

bool Trials::play(const Move& move) {
    outcome_.clear();
    log_.clear({});
    try {
        return Runner(session_, session_.world(), log_, false)
            .perform({Role::player, actor_}, Audience::player, outcome_,
                     [&](Act& act) { return move.kind->rule(act, move); });
    } catch (const StepError& error) {
        outcome_.fail(error);
        return false;
    }
}

void forEachLegalMove(Session& session, EntityId actor, const std::function<void(const Move&)>& visit) {
    if (session.timeline().transaction() == Timeline::Transaction::aborted) {
        return;
    }
    Trials trials(session, actor, Playing::forTheOutcome);
    trials.forEachCandidate([&](const Move& move) {
        const Mark start = session.world().mark();
        const bool isDone = trials.play(move);
        session.world().rollBackTo(start);
        if (isDone) {
            visit(move);
        }
        return isDone;
    });
}

Words legalActions(Session& session, EntityId actor) {
    const Phrasing phrasing(session.world(), actor);
    Words legal;
    legal.reserve(16);
    forEachLegalMove(session, actor,
                     [&](const Move& move) { phrasing.appendMove(legal.emplace_back(), move); });
    return legal;
}

}  // namespace satchel::core
