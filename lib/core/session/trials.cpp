#include "session/trials.hpp"

#include <functional>

#include "language/parser.hpp"
#include "moves/phrasing.hpp"

namespace satchel::core {

template <class Work>
bool Trials::attempt(Work work) {
    // When only the outcome is wanted, the last trial leaves little behind, so clearing can often be skipped.
    if (log_.playing != Playing::forTheOutcome || log_.hasRunHooks || !log_.triggers.empty() ||
        !log_.spentLoot.empty()) {
        outcome_.clear();
        log_.clear({});
    }
    outcome_.status = Status::done;
    outcome_.code = Code::none;
    try {
        Runner runner(session_, session_.world(), log_, false);
        return work(runner);
    } catch (const StepError& error) {
        outcome_.fail(error);
        return false;
    }
}

bool Trials::play(const Move& move) {
    return attempt([&](Runner& runner) {
        return runner.perform({Role::player, actor_}, Audience::player, outcome_,
                              [&](Act& act) { return move.kind->rule(act, move); });
    });
}

bool Trials::wait(Millis duration) {
    return attempt([&](Runner& runner) {
        return runner.perform({Role::player, actor_}, Audience::question, outcome_, [&](Act& act) {
            runner.wait(act, duration);
            return true;
        });
    });
}

bool Trials::play(const Step& step) {
    return attempt([&](Runner& runner) { return runner.runWhole(step, outcome_, {Role::player, actor_}); });
}

bool Trials::playText(std::string_view text) {
    return attempt([&](Runner& runner) {
        return runner.runWhole(parseStep(session_.language(), text), outcome_, {Role::player, actor_});
    });
}

void forEachLegalMove(Session& session, EntityId actor, const std::function<void(const Move&)>& visit) {
    if (session.timeline().transaction() == Timeline::Transaction::aborted) {
        return;
    }
    Trials trials(session, actor, Playing::forTheOutcome);
    trials.forEachCandidate([&](const Move& move) {
        const Mark start = session.world().mark();
        const bool isDone = trials.play(move);
        if (session.world().mark() != start) {
            session.world().rollBackTo(start);
        }
        if (isDone) {
            visit(move);
        }
        return isDone;
    });
}

Words legalActions(Session& session, EntityId actor) {
    const Phrasing phrasing = session.phrasingFor(actor);
    Words legal;
    legal.reserve(16);
    std::string text;
    forEachLegalMove(session, actor, [&](const Move& move) {
        // Reuse one buffer, so that each result string is allocated once instead of growing.
        text.clear();
        phrasing.appendMove(text, move);
        legal.push_back(text);
    });
    return legal;
}

}  // namespace satchel::core
