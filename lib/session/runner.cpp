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

/// Their messages name only what the player sees, or are the author's own.
constexpr auto codesWithoutSecrets = std::to_array({Code::locked, Code::closed, Code::custom});

std::string_view messageWithoutSecrets(Code code) {
    if (code == Code::missingItems || code == Code::notFound) {
        return "something else lacks what this takes";
    }
    return code == Code::noSpace || code == Code::weightLimit
               ? "something else has no room for what this makes"
               : "something that this sets off cannot be done";
}

void addNamesakes(Act& act, const Act::Savepoint& start, const Resolver& resolver) {
    if (resolver.choices().front().name.empty() || act.outcome.code == Code::custom) {
        return;
    }
    act.rollBackTo(start);
    for (const Choice& choice : resolver.choices()) {
        act.outcome.message += choice.name.empty() ? "" : mentionNamesakes(act, choice);
    }
}

void checkPermission(const Step& step, const Frame& frame) {
    if (frame.role != Role::player) {
        return;
    }
    step.verb->requireForPlayers();
    if (!step.actor.empty()) {
        fail(Code::notAllowed, "a player acts as no one else; leave out `as`");
    }
}

void passOnRefusal(Outcome& inner, Outcome& outer) {
    outer.clear();
    outer.status = inner.status;
    outer.code = inner.code;
    outer.detail = inner.detail;
    outer.message = std::move(inner.message);
    outer.customReason = std::move(inner.customReason);
    outer.missing = std::move(inner.missing);
}

/// Whether a hook's step works on this entity, so that the reason for its refusal is no secret from it.
bool concerns(const Step& step, const Bindings& bindings, const std::string& id) {
    const auto namesIt = [&](std::string_view name) {
        name = name.substr(0, name.find_first_of(".:"));
        return name == id || (name == "$actor" && bindings.actor == id) ||
               (name == "$self" && bindings.self == id);
    };
    for (const std::string_view keyword : {"from", "to", "in"}) {
        if (const Argument* other = step.find(keyword)) {
            return namesIt(other->text);
        }
    }
    return namesIt(step.actor.empty() ? bindings.self : step.actor);
}

/// Adds each container that holds the owner of one in the list.
void addOuterContainers(const World& world, std::vector<ContainerId>& containers) {
    for (std::size_t index = 0; index < containers.size(); ++index) {
        const ContainerId outer = world[world[containers[index]].owner].heldIn;
        if (outer && !contains(containers, outer)) {
            containers.push_back(outer);
        }
    }
}

}  // namespace

bool Runner::runBestReading(const Step& step, Outcome& outcome, const Frame& frame) {
    Act act(world, frame.actor, outcome, log);
    const Act::Savepoint start = act.savepoint();
    const auto reread = [&](Numbers numbers) -> std::optional<Step> {
        act.rollBackTo(start);
        const EntityId actor = step.actor.empty() ? frame.actor : world.findEntity(step.actor);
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
    // Where neither name is to be found, the usual refusal stands.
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
    const bool isInHook = frame.bindings != nullptr;
    const bool isDeed = step.verb->audience == Audience::player && !isInHook;
    if (!isInHook) {
        world.reserveIndexOf(stepActor_ = frame.actor);
    }

    Act act(world, frame.actor, outcome, log);
    act.role = frame.role;
    act.explains = explains;
    act.isBound = frame.role == Role::player;
    if (isDeed && !isSameWord(step.verb->name, "wait") && !act.bindAsDeed()) {
        return false;
    }
    const Act::Savepoint start = act.savepoint();
    Call call{*this, act, step, frame, Resolver(act, isDeed ? Sense::touch : Sense::sight, frame.bindings)};
    VerbWatcher* const watcher = session.watcher;
    if (watcher != nullptr) {
        watcher->onStart();
    }
    const bool isDone = step.verb->handler(call);
    if (isDone && watcher != nullptr) {
        watcher->onDone(step, outcome, std::span(log.events).subspan(start.events));
    }
    if (isDone && (isFinished || follow(act, start, frame.hookDepth))) {
        return true;
    }
    if (explains && !isInHook) {
        addNamesakes(act, start, call.resolve);
    }
    return false;
}

bool Runner::runWhole(const Step& step, Outcome& outcome, const Frame& frame) {
    const Mark start = world.mark();
    return run(step, outcome, frame) && (isFinished || finish(start, outcome));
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
        // In a hook, what comes last is left to the step that set the hook off.
        frame.bindings != nullptr ? apart.run(step, outcome, frame) : apart.runWhole(step, outcome, frame);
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

bool Runner::runTriggers(Act& act, std::size_t first, int hookDepth) {
    const auto firstTrigger = log.triggers.begin() + static_cast<std::ptrdiff_t>(first);
    const std::vector<Trigger> triggers(std::make_move_iterator(firstTrigger),
                                        std::make_move_iterator(log.triggers.end()));
    log.triggers.resize(first);
    const std::string actor = idOf(act.actorIfAny());
    return std::all_of(triggers.begin(), triggers.end(), [&](const Trigger& trigger) {
        const Bindings bindings{trigger.self, actor.empty() ? trigger.self : actor,
                                trigger.item ? world[trigger.item].id : "", "", trigger.copy};
        return !world.findEntity(trigger.self) ||
               runHook(trigger.steps, bindings, act.outcome, hookDepth + 1);
    });
}

bool Runner::runHook(const HookSteps& steps, const Bindings& bindings, Outcome& outcome, int hookDepth) {
    if (hookDepth > limits::hookDepth) {
        fail(Code::limit, "hooks set each other off past the limit of {} levels, at {}", limits::hookDepth,
             bindings.self);
    }
    log.hasRunHooks = true;
    for (const Parsed<Step>& step : steps) {
        if (++hookSteps_ > limits::hookSteps) {
            fail(Code::limit, "hooks pass the limit of {} steps", limits::hookSteps);
        }
        Outcome own;
        try {
            if (!run(*step.form, own,
                     {Role::author, world.findEntity(bindings.self), &bindings, hookDepth})) {
                passOnRefusal(own, outcome);
                const bool isSecret = log.viewer && !contains(codesWithoutSecrets, outcome.code) &&
                                      !concerns(step.form->innermost(), bindings, idOf(log.viewer));
                if (isSecret) {
                    outcome.message = messageWithoutSecrets(outcome.code);
                    outcome.missing.clear();
                }
                return false;
            }
        } catch (const StepError& error) {
            if (error.code() == Code::limit || hookDepth > 1) {
                throw;
            }
            // The message may name what a player cannot see.
            fail(error.code(), "a hook failed{}",
                 log.viewer ? "; the scene is at fault"
                            : formatted(" on {}: {}", bindings.self, error.what()));
        }
    }
    valueText.clear();
    return true;
}

bool Runner::runChangeHooks(Mark start, Outcome& outcome) {
    std::vector<ContainerId>& changed = log.changedContainers;
    std::vector<ContainerId> notified;
    const auto isDue = [&](ContainerId id) {
        return world[world[id].owner].traits().hasHook(Hook::change) && !contains(notified, id);
    };
    while (true) {
        changed.clear();
        findChangedContainers(world, start, changed);
        const std::size_t changedThemselves = changed.size();
        addOuterContainers(world, changed);
        const auto due = std::find_if(changed.begin(), changed.end(), isDue);
        if (due == changed.end()) {
            changed.resize(changedThemselves);
            return true;
        }
        const Container& container = world[notified.emplace_back(*due)];
        const Entity& owner = world[container.owner];
        const Bindings bindings{owner.id, world.exists(stepActor_) ? idOf(stepActor_) : owner.id, "",
                                container.name};
        if (!runHook(stepsOf(owner.traits(), Hook::change), bindings, outcome, 1)) {
            return false;
        }
    }
}

bool Runner::finish(Mark start, Outcome& outcome) {
    if (world.mark() == start) {
        return true;
    }
    if (!world.mayHaveChangeHooks()) {
        log.changedContainers.clear();
        findChangedContainers(world, start, log.changedContainers);
    } else if (!runChangeHooks(start, outcome)) {
        return false;
    }
    for (const ContainerId container : log.changedContainers) {
        world.countRevision(container);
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
    Judge judge(act, session.lastStep());
    const bool isTrue = judge.holds(condition);
    hasReadClock_ = hasReadClock_ || judge.hasReadClock();
    return isTrue;
}

std::optional<std::string> Runner::listed(EntityId entity, EntityId actor, int hookDepth) {
    if (!world[entity].traits().hasHook(Hook::list)) {
        return std::nullopt;
    }
    Outcome outcome;
    Act act(world, actor, outcome, log);
    const Act::Savepoint start = act.savepoint();
    runHook(stepsOf(world[entity].traits(), Hook::list), {idOf(entity), idOf(actor)}, outcome, hookDepth + 1);
    Words lines;
    for (const Event& event : std::span(log.events).subspan(start.events)) {
        if (event.type == Event::Type::said) {
            lines.push_back(event.text);
        }
    }
    act.rollBackTo(start);
    return lines.empty() ? std::nullopt : std::optional(joinWith(lines, " "));
}

}  // namespace satchel::core
