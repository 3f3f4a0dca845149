#pragma once

#include <optional>

#include "language/step.hpp"
#include "rules/act.hpp"
#include "rules/after_effects.hpp"
#include "rules/stats.hpp"
#include "session/condition_judge.hpp"
#include "session/namesakes.hpp"

namespace satchel::core {

class Session;

/// A step's context: who sent the step, and which hook it runs in, if any.
struct Frame {
    Role role = Role::author;
    EntityId actor = {};
    /// Set inside a hook.
    const Bindings* bindings = nullptr;
    int hookDepth = 0;
};

/// Runs one step, with its nested steps and the hooks that it triggers. After a refusal or an error, the
/// caller must roll back.
class Runner final : public Referee {
public:
    Runner(Session& owner, World& played, StepLog& stepLog, bool explainsRefusals)
        : session(owner), world(played), log(stepLog), explains(explainsRefusals) {}

    Session& session;
    World& world;
    StepLog& log;
    bool explains;
    /// The verb's own rendering of its value, if it has a better one than JSON.
    std::string valueText;
    /// Set by a verb that needs no follow-up work, because it has moved through history or has already
    /// finished its own parts.
    bool isFinished = false;

    /// Runs a step and the hooks that it triggers.
    bool run(const Step& step, Outcome& outcome, const Frame& frame) {
        return step.text.empty() ? runAsRead(step, outcome, frame) : runBestReading(step, outcome, frame);
    }
    /// Like `run`, followed by the final phase: running `change` hooks, removing spent loot and updating
    /// revisions.
    bool runWhole(const Step& step, Outcome& outcome, const Frame& frame) {
        const Mark start = world.mark();
        return run(step, outcome, frame) && (isFinished || finish(start, outcome));
    }

    enum class Aftermath : std::uint8_t { kept, undone };
    /// Runs a whole step inside the current step, and returns its result. With Aftermath::undone an error is
    /// thrown; otherwise the error becomes the result.
    Value runApart(const Step& step, const Frame& frame, Aftermath aftermath);

    /// Like `runWhole`, for a rule that is called directly.
    template <class Rule>
    bool perform(const Frame& frame, Audience audience, Outcome& outcome, Rule rule) {
        const Mark start = world.mark();
        return enter(frame, audience, outcome, rule) && (isFinished || finish(start, outcome));
    }

    /// Advances the clock, running every tick on the way.
    void wait(Act& act, Millis duration);
    bool holds(const Condition& condition, EntityId actor) override;
    /// What the entity's `list` hook says.
    std::optional<std::string> listed(EntityId entity, EntityId actor, int hookDepth);

private:
    /// The single entry point for steps, typed calls and trials. It sets up the actor's checks, and runs the
    /// rule and the hooks that the rule triggers.
    template <class Rule>
    bool enter(const Frame& frame, Audience audience, Outcome& outcome, Rule rule) {
        const bool isInHook = frame.bindings != nullptr;
        if (!isInHook) {
            world.reserveIndexOf(stepActor_ = frame.actor);
        }
        const bool isDeed = audience == Audience::player && !isInHook;
        Act act(world, frame.actor, outcome, log);
        act.role = frame.role;
        act.explains = explains;
        act.referee = this;
        act.isBound = isDeed || frame.role == Role::player;
        if (isDeed && act.self().isDead()) {
            return act.refuse(Code::dead, "{} is dead, and can only wait", frame.actor);
        }
        const Mark start = world.mark();
        const std::size_t triggers = log.triggers.size();
        if (rule(act) && (isFinished || follow(act, start, triggers, frame.hookDepth))) {
            return true;
        }
        if (explains && !isInHook && !act.choices.front().name.empty()) {
            addNamesakes(act, start);
        }
        return false;
    }

    bool runAsRead(const Step& step, Outcome& outcome, Frame frame);
    bool runBestReading(const Step& step, Outcome& outcome, const Frame& frame);

    /// Applies the after-effects of a rule's writes, and runs the hooks that the rule triggered.
    bool follow(Act& act, Mark start, std::size_t firstTrigger, int hookDepth) {
        if (world.mayBeUnsettledSince(start)) {
            settle(act, start);
        }
        return log.triggers.size() == firstTrigger || runTriggers(act, firstTrigger, hookDepth);
    }

    bool runTriggers(Act& act, std::size_t first, int hookDepth);
    bool runHook(const HookSteps& steps, const Bindings& bindings, Outcome& outcome, int hookDepth);
    bool finish(Mark start, Outcome& outcome) {
        return world.mark() == start || finishChanges(start, outcome);
    }
    bool finishChanges(Mark start, Outcome& outcome);
    bool runChangeHooks(Mark start, Outcome& outcome);
    /// Returns whether anything happened.
    bool tick(Act& act);
    std::string idOf(EntityId entity) const { return world.exists(entity) ? world[entity].id : ""; }

    EntityId stepActor_;
    std::size_t hookSteps_ = 0;
    bool hasReadClock_ = false;
};

}  // namespace satchel::core
