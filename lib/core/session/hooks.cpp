#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "model/slot_changes.hpp"
#include "session/runner.hpp"

namespace satchel::core {
namespace {

/// The messages for these codes name only what the player sees, or were written by the author.
constexpr auto codesWithoutSecrets = std::to_array({Code::locked, Code::closed, Code::custom});

std::string_view messageWithoutSecrets(Code code) {
    if (code == Code::missingItems || code == Code::notFound) {
        return "something else lacks what this takes";
    }
    return code == Code::noSpace || code == Code::weightLimit
               ? "something else has no room for what this makes"
               : "something that this sets off cannot be done";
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

/// Whether a hook's step acts on the entity `id`. If so, that entity may be told why the step was refused.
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

/// Extends the list with every container that holds the owner of a listed container.
void addOuterContainers(const World& world, std::vector<ContainerId>& containers) {
    for (std::size_t index = 0; index < containers.size(); ++index) {
        const ContainerId outer = world[world[containers[index]].owner].heldIn;
        if (outer && !contains(containers, outer)) {
            containers.push_back(outer);
        }
    }
}

}  // namespace

bool Runner::runTriggers(Act& act, std::size_t first, int hookDepth) {
    const auto firstTrigger = log.triggers.begin() + static_cast<std::ptrdiff_t>(first);
    const std::vector<Trigger> triggers(std::make_move_iterator(firstTrigger),
                                        std::make_move_iterator(log.triggers.end()));
    log.triggers.resize(first);
    const std::string actor = idOf(act.actorIfAny());
    return std::all_of(triggers.begin(), triggers.end(), [&](const Trigger& trigger) {
        const std::string& cause = trigger.actor.empty() ? actor : trigger.actor;
        const Bindings bindings{trigger.self, cause.empty() ? trigger.self : cause,
                                trigger.item ? world[trigger.item].id : "", "", trigger.copies};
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
        if (log.checkTime) {
            log.checkTime();
        }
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
