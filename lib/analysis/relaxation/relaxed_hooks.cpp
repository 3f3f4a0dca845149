#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "language/parser.hpp"
#include "relaxation/relaxation_builder.hpp"
#include "rules/entity_building.hpp"
#include "rules/name_lookup.hpp"
#include "session/whole_names.hpp"
#include "worlds/scene_hooks.hpp"

namespace satchel::core {

void RelaxationBuilder::giveAnything(Alternatives& ways, const Step& step) {
    giveAnything(ways, formatted("a hook's step {}", cite(spell(step))));
}

EntityId RelaxationBuilder::entityCalled(std::string_view name) const {
    const std::vector<EntityId> named = entitiesCalled(world_, name, {});
    return named.size() == 1 ? named.front() : EntityId();
}

EntityId RelaxationBuilder::ownerOf(const Argument* name, EntityId doer) const {
    if (name == nullptr) {
        return doer;
    }
    const std::string_view text = name->text;
    const std::string_view head = text.substr(0, text.find_first_of(".:"));
    const bool isOwn =
        doer && (findContainer(world_, doer, head) || world_[doer].containers().orders.contains(head));
    const EntityId whole = entityCalled(text);
    return isOwn || parseDigits(head) ? doer : whole ? whole : entityCalled(head);
}

void RelaxationBuilder::runHook(Alternatives& ways, const HookSteps& steps, RelaxedHookContext context) {
    const bool isFollowed = context.spendsLater;
    const auto spends = [](const Parsed<Step>& step) {
        const Verb* verb = step.form->verb;
        return verb != nullptr &&
               (verb->traits.effect == VerbEffect::removes || verb->traits.effect == VerbEffect::pays);
    };
    auto spendersLeft = std::ranges::count_if(steps, spends);
    for (const Parsed<Step>& step : steps) {
        checkTime_();
        spendersLeft -= spends(step) ? 1 : 0;
        context.spendsLater = isFollowed || spendersLeft > 0;
        // Some effects of a player's step are modelled by separate follow-up actions: for example, the body
        // of an earlier `if`, a triggered hook, or the contents of a new entity. A follow-up action is
        // enabled by a gain of one of the kinds below, and runs only after the action for the whole player's
        // step. In the real game, though, its effect may come before this hook step, and supply what this
        // hook step requires. So if there is such a gain, ignore the needs of this hook step and of the
        // remaining ones.
        const bool givesLater = std::ranges::any_of(ways, [&](const RelaxedAction& action) {
            return std::ranges::any_of(action.gains, [&](const Gain& gain) {
                return contains(std::array{QuantityKind::token, QuantityKind::stepHasRun, QuantityKind::made,
                                           QuantityKind::worn},
                                graph_[gain.quantity].kind);
            });
        });
        context.ignoresNeeds = context.ignoresNeeds || givesLater;
        runStep(ways, *step.form, context, context.self);
    }
    for (RelaxedAction& action : ways) {
        action.hasSideEffects = action.hasSideEffects || !steps.empty();
    }
}

void RelaxationBuilder::runStep(Alternatives& ways, const Step& written, const RelaxedHookContext& context,
                                EntityId doer) {
    if (written.verb == nullptr || ways.empty() || written.verb->audience == Audience::question) {
        return;
    }
    const auto idOf = [&](EntityId entity) -> std::string { return entity ? world_[entity].id : unforeseen; };
    const Step step = written.hasVariables
                          ? substitute(written, {idOf(context.self), idOf(context.actor),
                                                 context.item ? world_[context.item].id : unforeseen,
                                                 idOf(context.self) + '.' + unforeseen})
                          : written;
    doer = step.actor.empty() ? doer : entityCalled(step.actor);
    const bool mayReadOtherwise =
        step.misreading || (!step.text.empty() &&
                            readWholeNames(written, namesKnownTo(world_, doer, Role::author), Numbers::all));
    const VerbEffect effect = mayReadOtherwise ? VerbEffect::unknown : step.verb->traits.effect;
    const Argument* target = step.find("entity") != nullptr ? step.find("entity") : step.find("to");
    switch (effect) {
        case VerbEffect::unknown:
        case VerbEffect::onStacks:
            return giveAnything(ways, written);
        case VerbEffect::none:
            if (step.inner) {
                runIf(ways, step, context, doer);
            }
            return;
        case VerbEffect::refuses:
            return ways.clear();
        case VerbEffect::sets:
            return runSetting(ways, step);
        case VerbEffect::spawns:
            return runSpawning(ways, step);
        case VerbEffect::adds:
        case VerbEffect::removes:
        case VerbEffect::rolls:
        case VerbEffect::transforms:
        case VerbEffect::altersACopy:
        case VerbEffect::disturbsABag:
            return runOnStacks(ways, step, context, doer);
        default:
            break;
    }
    if (target == nullptr) {
        return runOnEntity(ways, step, context, doer, doer);
    }
    const std::vector<EntityId> entities = entitiesCalled(world_, target->text, {});
    if (entities.size() > 1 || (isUnforeseen(target->text) && context.self)) {
        return giveAnything(ways, written);
    }
    runOnEntity(ways, step, context, doer, entities.empty() ? EntityId() : entities.front());
}

void RelaxationBuilder::runIf(Alternatives& ways, const Step& step, const RelaxedHookContext& context,
                              EntityId doer) {
    const bool refuses = step.inner->verb->traits.effect == VerbEffect::refuses;
    Alternatives asked = context.ignoresNeeds ? freeWay() : waysTo(*step.condition, !refuses, doer);
    // An action's needs are tested before the player's step, but the real condition is tested in the middle
    // of that step. So drop each need that an earlier part of the step may have met:
    // - a need to be in a place, if hooks can teleport;
    // - every need for a number of items or coins, if `ignoresAmounts` is set;
    // - a need for an `anyOf` sum, such as "any 2 fruits", if the action already has gains, because a gain
    //   may add to that sum.
    for (RelaxedAction& way : asked) {
        std::erase_if(way.needs, [&](const Need& wanted) {
            const Quantity& quantity = graph_[wanted.quantity];
            const bool hasGains =
                std::ranges::any_of(ways, [](const RelaxedAction& action) { return !action.gains.empty(); });
            return quantity.kind == QuantityKind::at
                       ? mayTeleportOrSpawn_
                       : !quantity.isFact() &&
                             (context.ignoresAmounts || (quantity.kind == QuantityKind::anyOf && hasGains));
        });
    }
    if (refuses) {
        ways = both(ways, asked);
        return;
    }
    // The body of the `if` becomes a separate action, which runs after the action for the whole player's
    // step. By then, the step may have spent the items or coins that the condition counts. For example, a
    // hook may test `has key` and remove the key afterwards. So drop the needs for anything that the step may
    // spend.
    const auto mayBeSpent = [&](const Need& wanted) {
        return context.spendsLater || std::ranges::any_of(ways, [&](const RelaxedAction& action) {
                   return std::ranges::any_of(action.needs, [&](const Need& own) {
                       return own.isSpent && own.quantity == wanted.quantity;
                   });
               });
    };
    const QuantityId token = graph_.fresh(QuantityKind::token);
    Alternatives inner = asked;
    RelaxedHookContext within = context;
    within.ignoresNeeds = true;
    for (RelaxedAction& way : inner) {
        std::erase_if(way.needs, [&](const Need& wanted) {
            return !graph_[wanted.quantity].isFact() && !context.isEndless && mayBeSpent(wanted);
        });
        way.hasSideEffects = true;
    }
    need(inner, {token, 1, true});
    runStep(inner, *step.inner, within, doer);
    if (std::ranges::any_of(inner, [](const RelaxedAction& way) { return !way.gains.empty(); })) {
        give(ways, token);
        if (context.isEndless) {
            addEndless(std::move(inner));
        } else {
            add(std::move(inner));
        }
    }
}

void RelaxationBuilder::chain(Alternatives& ways, Hook hook, EntityId entity, EntityId doer) {
    const QuantityId token =
        graph_.intern(QuantityKind::token, entity, {}, static_cast<std::uint32_t>(hook) + 1).first;
    give(ways, token, plenty);
    if (chained_.emplace(hook, entity, doer).second) {
        waitingChains_.emplace_back(hook, entity, doer, token);
    }
}

void RelaxationBuilder::addChainedHooks() {
    while (!waitingChains_.empty()) {
        const auto [hook, entity, doer, token] = waitingChains_.back();
        waitingChains_.pop_back();
        Alternatives following = freeWay();
        need(following, {token});
        const RelaxedHookContext own{.self = entity,
                                     .actor = doer,
                                     .isEndless = hook != Hook::death,
                                     .ignoresAmounts = true,
                                     .ignoresNeeds = true};
        if (hook == Hook::death) {
            addDeath(following, entity, own);
        } else {
            runHook(following, hook, own);
            addEndless(following);
        }
    }
}

void RelaxationBuilder::runOnEntity(Alternatives& ways, const Step& step, const RelaxedHookContext& context,
                                    EntityId doer, EntityId entity) {
    const VerbEffect effect = step.verb->traits.effect;
    const double amount = step.find("amount") != nullptr ? step.find("amount")->number : 0;
    // A null id means that the step's target does not exist yet, and can only be created during play. There
    // is nothing to add here: `addBlueprint` already assumes that a new entity gives up all its contents and
    // drops, and runs all its hooks.
    if (!entity) {
        return;
    }
    const auto runLidHook = [&](Hook hook) {
        if (world_[entity].traits().hasHook(hook)) {
            chain(ways, hook, entity, doer);
        }
    };
    if (effect == VerbEffect::pays && amount > 0) {
        give(ways, quantity(QuantityKind::coins, entity), static_cast<Amount>(amount));
    } else if (effect == VerbEffect::pays && !context.ignoresAmounts && !context.ignoresNeeds) {
        need(ways, {quantity(QuantityKind::coins, entity), static_cast<Amount>(-amount), true});
    } else if (effect == VerbEffect::raises && entity == player_) {
        give(ways, std::get<0>(raises_.emplace_back(graph_.fresh(QuantityKind::stepHasRun),
                                                    step.find("stat")->text, amount)));
    } else if ((effect == VerbEffect::damages || effect == VerbEffect::raises) && world_[entity].health &&
               entity != player_) {
        give(ways, quantity(QuantityKind::healthAltered, entity));
        chain(ways, Hook::death, entity, doer);
    } else if (effect == VerbEffect::heals) {
        give(ways,
             entity == player_ ? quantity(QuantityKind::healed)
                               : quantity(QuantityKind::healthAltered, entity),
             static_cast<Amount>(std::clamp(std::ceil(amount), 1.0, limits::magnitude)));
        give(ways, quantity(QuantityKind::alive, entity), plenty);
    } else if (effect == VerbEffect::opens) {
        give(ways, quantity(QuantityKind::open, entity));
        runLidHook(Hook::open);
    } else if (effect == VerbEffect::closes) {
        runLidHook(Hook::close);
    } else if (effect == VerbEffect::despawns) {
        for (const QuantityKind kind :
             {QuantityKind::dead, QuantityKind::accessAllowed, QuantityKind::unlocked, QuantityKind::open}) {
            give(ways, quantity(kind, entity));
        }
        if (world_[entity].item || world_[entity].heldIn) {
            giveAnything(ways, step);
        }
    } else if (effect == VerbEffect::teleports && entity != player_) {
        give(ways, quantity(QuantityKind::moved, entity));
    } else if (effect == VerbEffect::teleports) {
        const EntityId place = step.find("to") != nullptr ? entityCalled(step.find("to")->text) : EntityId();
        if (!place) {
            return giveAnything(ways, step);
        }
        give(ways, quantity(QuantityKind::at, place));
        for (RelaxedAction& action : ways) {
            action.goesTo = quantity(QuantityKind::at, place);
        }
    }
}

void RelaxationBuilder::runSetting(Alternatives& ways, const Step& step) {
    const std::string path = foldCase(step.find("field")->text);
    const std::string_view rest = std::string_view(path).substr(path.find('.') + 1);
    const Value& value = step.find("value")->json.orEmpty();
    for (const EntityId entity : entitiesCalled(world_, path.substr(0, path.find('.')), {})) {
        give(ways,
             settings_
                 .emplace_back(EntityFieldAssignment{
                     world_[entity].id + '.' + std::string(rest),
                     isUnforeseen(value.text()) || !value.isScalar() ? std::nullopt : std::optional(value),
                     graph_.fresh(QuantityKind::stepHasRun)})
                 .quantity);
        if (value.isTrue() &&
            (rest == "lock.open" || rest == "container.open" || rest.starts_with("holder."))) {
            give(ways, quantity(rest == "lock.open"        ? QuantityKind::unlocked
                                : rest == "container.open" ? QuantityKind::open
                                                           : QuantityKind::accessAllowed,
                                entity));
        }
    }
}

void RelaxationBuilder::runSpawning(Alternatives& ways, const Step& step) {
    const std::optional<EntitySpec> spec = plainSpecOfSpawning(session_, step);
    if (!spec) {
        return giveAnything(ways, step);
    }
    Alternatives making = freeWay();
    const QuantityId spawned = graph_.fresh(QuantityKind::stepHasRun);
    give(ways, spawned);
    need(making, {spawned});
    addBlueprint(making, *spec, {});
}

}  // namespace satchel::core
