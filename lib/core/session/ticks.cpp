#include <algorithm>

#include "model/slot_changes.hpp"
#include "rules/timers.hpp"
#include "session/runner.hpp"
#include "session/session.hpp"

namespace satchel::core {

bool Runner::tick(Act& act) {
    const Act::Savepoint start = act.savepoint();
    Words tickers;
    for (const EntityId entity : world.indexedById(IndexKind::ticking)) {
        tickers.push_back(world[entity].id);
    }
    for (const std::string& id : tickers) {
        const EntityId entity = world.findEntity(id);
        if (!entity || world[entity].isDead()) {
            continue;
        }
        const Act::Savepoint before = act.savepoint();
        const std::string actor = idOf(act.actorIfAny());
        Outcome outcome;
        if (!runHook(stepsOf(world[entity].traits(), Hook::tick),
                     {.self = id, .actor = actor.empty() ? id : actor}, outcome, 1) ||
            !finish(before.mark, outcome)) {
            act.rollBackTo(before);
        }
        log.spentLoot.resize(before.spentLoot);
        log.trail.cutTo(before.trail);
    }
    return world.mark() != start.mark || log.events.size() != start.events;
}

void Runner::wait(Act& act, Millis duration) {
    const Millis end = world.now() + duration;
    if (toSeconds(end) > limits::clockSeconds) {
        fail(Code::limit, "the clock would pass the limit of {} seconds", limits::clockSeconds);
    }
    const Millis period = session.settings().tick;
    if (act.mayStopWhenSure() && !nextTick(world, period) && !nextDeadline(world)) {
        return;
    }
    const Mark start = world.mark();
    const bool wasExplaining = std::exchange(explains, false);
    constexpr std::size_t editsWorthCondensing = 4096;
    std::size_t condenseAt = editsWorthCondensing;
    std::size_t stepsInAll = 0;
    // If a tick does nothing, later ticks will do nothing either until a timer runs out.
    bool isAtRest = false;
    while (world.now() < end) {
        const Millis deadline = nextDeadline(world).value_or(end);
        const Millis tickTime = isAtRest ? end : nextTick(world, period).value_or(end);
        const Act::Savepoint before = act.savepoint();
        hookSteps_ = 0;
        advanceClock(world, std::min({end, deadline, tickTime}));
        Outcome outcome;
        Act passing(world, act.actorIfAny(), outcome, log);
        if (!follow(passing, before.mark, before.triggers, 0) || !finish(before.mark, outcome)) {
            // A refusal cannot stop the clock. It cancels only the hooks that the passing time triggered.
            const Millis now = world.now();
            act.rollBackTo(before);
            advanceClock(world, now);
            settle(passing, before.mark);
            log.triggers.resize(before.triggers);
        }
        isAtRest = isAtRest && world.now() < deadline;
        if (!isAtRest && world.now() % period == Millis{0}) {
            hasReadClock_ = false;
            isAtRest = !tick(act) && !hasReadClock_;
        }
        if ((stepsInAll += hookSteps_) > limits::hookStepsInOneWait) {
            fail(Code::limit,
                 "the ticks of one wait pass the limit of {} hook steps; wait for less at a time",
                 limits::hookStepsInOneWait);
        }
        if (log.events.size() > limits::eventsInOneWait) {
            fail(Code::limit, "one wait passes the limit of {} events; wait for less at a time",
                 limits::eventsInOneWait);
        }
        if (world.editsSince(start).size() > condenseAt) {
            world.condenseSince(start);
            condenseAt = 2 * world.editsSince(start).size() + editsWorthCondensing;
        }
    }
    explains = wasExplaining;
    isFinished = true;
}

}  // namespace satchel::core
