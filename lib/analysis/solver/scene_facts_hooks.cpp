#include "base/numbers.hpp"
#include "economy/side_exchanges.hpp"
#include "language/verb.hpp"
#include "rules/entity_building.hpp"
#include "rules/name_lookup.hpp"
#include "solver/scene_analyzer.hpp"

#include <algorithm>

namespace satchel::core {

void SceneAnalyzer::lookAtTicks(const HookSteps& steps, bool areThePlayers) {
    for (const Parsed<Step>& parsed : steps) {
        const Step& step = *parsed.form;
        const VerbEffect effect = step.verb != nullptr && step.actor.empty() && !step.misreading
                                      ? step.verb->traits.effect
                                      : VerbEffect::unknown;
        const Argument* to = step.find("to") != nullptr ? step.find("to") : step.find("entity");
        const bool isToThePlayer =
            to != nullptr ? to->text == "$actor" || to->text == world_[actor_].id : areThePlayers;
        (effect == VerbEffect::pays                     ? ticksPay_
         : effect == VerbEffect::heals && isToThePlayer ? ticksHeal_
                                                        : facts_.hasTicks) = true;
    }
}

void SceneAnalyzer::lookAt(const HookSteps& steps, EnclosingHookFlags context) {
    context.hasOtherSteps = steps.size() > 1;
    for (const Parsed<Step>& step : steps) {
        lookAt(*step.form, context);
    }
}

void SceneAnalyzer::lookAt(const Step& step, const EnclosingHookFlags& context) {
    if (step.verb == nullptr || step.verb->audience == Audience::question) {
        return;
    }
    EnclosingHookFlags within = context;
    within.runsAsPlayer = step.actor.empty() ? context.runsAsPlayer : step.actor == "$actor";
    const VerbEffect effect =
        step.misreading || step.hasSignedNumber ? VerbEffect::unknown : step.verb->traits.effect;
    if (step.condition) {
        const bool isGuard = step.inner && step.inner->verb != nullptr &&
                             step.inner->verb->traits.effect == VerbEffect::refuses &&
                             !context.refusalIsIgnored;
        lookAt(*step.condition, isGuard ? DesiredTruth::ifFalse : DesiredTruth::either, within.runsAsPlayer);
    }
    if (step.inner) {
        // For a step inside `try`, do not assume that a refusal of that step also refuses the player's step.
        within.refusalIsIgnored =
            context.refusalIsIgnored || step.verb->traits.inner == InnerStep::runCatchingErrors;
        lookAt(*step.inner, within);
    }
    switch (effect) {
        case VerbEffect::none:
        case VerbEffect::refuses:
        case VerbEffect::heals:
            return;
        case VerbEffect::sets:
        case VerbEffect::opens:
        case VerbEffect::closes:
            facts_.lidsMatter = true;
            return;
        case VerbEffect::pays:
            facts_.readsCoins = facts_.readsCoins || step.find("amount")->number < 0;
            if (context.refusalIsIgnored && (context.hasOtherSteps || step.find("amount")->number < 0)) {
                forbidPruningFor(step);
            }
            return;
        case VerbEffect::raises:
        case VerbEffect::damages:
            facts_.healthMatters = true;
            return;
        case VerbEffect::teleports:
        case VerbEffect::despawns:
            movesThings_ = true;
            return;
        case VerbEffect::adds:
        case VerbEffect::rolls:
            return lookAtAdding(step, within);
        case VerbEffect::removes:
            return lookAtRemoving(step, within);
        case VerbEffect::altersACopy:
            altersCopies_ = allGearMatters_ = true;
            facts_.orderMatters = facts_.orderMatters || !step.arguments.front().isHookCopy;
            if (!step.arguments.front().isHookCopy) {
                forbidPruningFor(step);
            }
            return;
        case VerbEffect::unknown:
            facts_.readsNames = facts_.hasTicks = true;
            [[fallthrough]];
        default:
            allGearMatters_ = facts_.orderMatters = true;
            return forbidPruningFor(step);
    }
}

void SceneAnalyzer::lookAtAdding(const Step& step, const EnclosingHookFlags& context) {
    const Argument* to = step.find("to");
    const bool isToAPart =
        to != nullptr && to->text != "$actor" && to->text != "$self" &&
        (entitiesCalled(world_, to->text, {}).size() != 1 || findContainer(world_, actor_, to->text));
    const bool isToItself = !context.runsAsPlayer && (to == nullptr || to->text == "$self");
    // A search cannot safely skip the moves that look irrelevant if the step adds to a particular container,
    // equips the item, or shares a tick hook with other steps. In these cases a lack of room can do more than
    // keep the item from the player. For example, a refused `add` undoes the tick hook's other steps. Any
    // move that changes the free room could then be relevant.
    if (isToAPart || step.find("equip") != nullptr || (context.refusalIsIgnored && context.hasOtherSteps)) {
        facts_.orderMatters = facts_.orderMatters || isToAPart;
        forbidPruningFor(step);
    }
    const bool isSure = exchangeOfHookStep(world_, step).isAllOrNothing;
    facts_.addsLoosely = facts_.addsLoosely || !isSure || (context.refusalIsIgnored && !isToItself);
}

void SceneAnalyzer::forbidPruningFor(const Step& hookStep) {
    forbidPruning(formatted("a hook's step {}", cite(spell(hookStep))));
}

void SceneAnalyzer::lookAtRemoving(const Step& step, const EnclosingHookFlags& context) {
    const Argument* what = step.find("what");
    if (what != nullptr && what->isHookCopy && step.arguments.size() == 1) {
        return;
    }
    const Exchange exchange = exchangeOfHookStep(world_, step);
    const std::vector<ItemId>& items = exchange.takes.front().any;
    const Argument* from = step.find("from");
    const bool isFromPlayer = from != nullptr ? exchange.isFromActor : context.runsAsPlayer;
    const bool isFromAPart = from != nullptr && !isFromPlayer && from->text != "$self" &&
                             entitiesCalled(world_, from->text, {}).size() != 1;
    if (items.size() != 1 || isFromAPart || parseDigits(what->text)) {
        facts_.orderMatters = true;
        forbidPruningFor(step);
    }
    facts_.named.insert(items.begin(), items.end());
    removed_.insert(items.begin(), items.end());
    // Holding extra copies is certainly harmless only if the hook takes a fixed number of copies from the
    // player, and the player's step is refused when the player has too few. With any other hook, having fewer
    // copies may be better. For example, a tick hook that removes a copy takes nothing from a player who has
    // no copy.
    if (!isFromPlayer || !exchange.isAllOrNothing || context.refusalIsIgnored) {
        facts_.nonMonotonic.insert(items.begin(), items.end());
    }
}

}  // namespace satchel::core
