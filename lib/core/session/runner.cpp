#include "session/runner.hpp"

#include <algorithm>

#include "model/slot_changes.hpp"
#include "rules/ground.hpp"
#include "session/call.hpp"
#include "session/session.hpp"
#include "session/whole_names.hpp"
#include "view/result.hpp"

namespace satchel::core {
namespace {

void checkPermission(const Step& step, const Frame& frame) {
    if (frame.role != Role::player) {
        return;
    }
    step.verb->requireForPlayers();
    if (!step.actor.empty()) {
        fail(Code::notAllowed, "a player acts as no one else; leave out `as`");
    }
}

}  // namespace

bool Runner::runBestReading(const Step& step, Outcome& outcome, const Frame& frame) {
    Act act(world, frame.actor, outcome, log);
    const Act::Savepoint start = act.savepoint();
    const auto reread = [&](Numbers numbers) -> std::optional<Step> {
        act.rollBackTo(start);
        // A player may not use `as`, and must not learn through it what another knows.
        const bool isOwn = step.actor.empty() || frame.role == Role::player;
        const EntityId actor = isOwn ? frame.actor : world.findEntity(step.actor);
        auto reading = readWholeNames(step, namesKnownTo(world, actor, frame.role), numbers);
        if (!reading) {
            return std::nullopt;
        }

        return frame.bindings != nullptr ? asHookStep(std::move(reading->step), step.hasVariables)
                                         : std::move(reading->step);
    };
    std::optional<Step> whole = step.hasSignedNumber ? reread(Numbers::signedOnes) : std::nullopt;
    try {
        if (step.misreading && !whole) {
            throw StepError(*step.misreading);
        }
        if (runAsRead(whole ? *whole : step, outcome, frame)) {
            return true;
        }
        if (!mayBeMisreading(outcome.code) || !(whole = reread(Numbers::all))) {
            return false;
        }
    } catch (const StepError& error) {
        if (!mayBeMisreading(error.code()) || !(whole = reread(Numbers::all))) {
            throw;
        }
    }
    const Outcome usual = std::exchange(outcome, {});
    if (runAsRead(*whole, outcome, frame)) {
        return true;
    }
    // If neither reading finds its name, report the usual reading's refusal.
    outcome = !usual.isDone() && mayBeMisreading(outcome.code) && usual.code < Code::syntax ? usual : outcome;
    return false;
}

bool Runner::runAsRead(const Step& step, Outcome& outcome, Frame frame) {
    if (step.verb == nullptr) {
        return true;
    }
    if (step.hasVariables) {
        return runAsRead(substitute(step, *frame.bindings), outcome, frame);
    }
    checkPermission(step, frame);
    if (!step.actor.empty()) {
        Act naming(world, frame.actor, outcome, log);
        frame.actor = Resolver(naming, Sense::sight).entity(step.actor);
    }
    const Audience audience = step.verb->traits.passesTime ? Audience::question : step.verb->audience;
    const Sense sense =
        audience == Audience::player && frame.bindings == nullptr ? Sense::touch : Sense::sight;
    return enter(frame, audience, outcome, [&](Act& act) {
        Call call{*this, act, step, frame, Resolver(act, sense, frame.bindings)};
        return step.verb->handler(call);
    });
}

Value Runner::runApart(const Step& step, const Frame& frame, Aftermath aftermath) {
    const Mark start = world.mark();
    StepLog ownLog;
    ownLog.viewer = frame.role == Role::player ? frame.actor : EntityId();
    ownLog.trail = frame.bindings != nullptr ? log.trail : Trail();
    Runner apart(session, world, ownLog, true);
    apart.hookSteps_ = frame.bindings != nullptr ? hookSteps_ : 0;
    Outcome outcome;
    try {
        // In a hook, the final phase (see runWhole) is left to the step that triggered the hook.
        if (frame.bindings != nullptr) {
            apart.run(step, outcome, frame);
        } else {
            apart.runWhole(step, outcome, frame);
        }
    } catch (const StepError& error) {
        if (aftermath == Aftermath::undone) {
            throw;
        }
        outcome.fail(error);
    }
    hookSteps_ = apart.hookSteps_;
    valueText = std::move(apart.valueText);
    const bool keepsSecret = ownLog.viewer && ownLog.hasRevealed && aftermath == Aftermath::undone;
    if (keepsSecret) {
        ownLog.events.clear();
    }
    const std::vector<Change> changes =
        outcome.isDone() && !keepsSecret ? changesSince(world, start) : std::vector<Change>();
    Value result = describeResult(world, outcome, changes, ownLog.events, ownLog.viewer);
    if (!outcome.isDone() || aftermath == Aftermath::undone) {
        world.rollBackTo(start);
    }
    return result;
}

bool Runner::finishChanges(Mark start, Outcome& outcome) {
    if (!world.mayHaveChangeHooks()) {
        log.changedContainers.clear();
        if (log.playing == Playing::real) {
            findChangedContainers(world, start, log.changedContainers);
        }
    } else if (!runChangeHooks(start, outcome)) {
        return false;
    }
    if (log.playing == Playing::real) {
        for (const ContainerId container : log.changedContainers) {
            world.countRevision(container);
        }
    }
    for (const std::string& id : log.spentLoot) {
        if (const EntityId pile = world.findEntity(id); pile && world[pile].loot && !*world[pile].loot) {
            Act act(world, {}, outcome, log);
            removeEntity(act, pile);
        }
    }
    return true;
}

bool Runner::holds(const Condition& condition, EntityId actor) {
    Outcome unused;
    Act act(world, actor, unused, log);
    Judge judge(act, session);
    const bool isTrue = judge.holds(condition);
    hasReadClock_ = hasReadClock_ || judge.hasReadClock();
    return isTrue;
}

}  // namespace satchel::core
