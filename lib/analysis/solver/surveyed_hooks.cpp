#include "base/numbers.hpp"
#include "language/verb.hpp"
#include "rules/entity_building.hpp"
#include "rules/name_lookup.hpp"
#include "solver/surveyor.hpp"

#include <algorithm>

namespace satchel::core {

bool Surveyor::onlyTalks(const HookSteps& steps) {
    return std::ranges::all_of(steps, [](const Parsed<Step>& step) {
        const Step& inner = step.form->innermost();
        return inner.verb == nullptr ||
               (inner.verb->traits.effect == VerbEffect::none && !inner.condition && !inner.inner);
    });
}

void Surveyor::lookAtTicks(const HookSteps& steps, bool areThePlayers) {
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
                                                        : survey_.hasTicks) = true;
    }
}

void Surveyor::lookAt(const HookSteps& steps, HookSetting setting) {
    setting.hasOtherSteps = steps.size() > 1;
    for (const Parsed<Step>& step : steps) {
        lookAt(*step.form, setting);
    }
}

void Surveyor::lookAt(const Step& step, const HookSetting& setting) {
    if (step.verb == nullptr || step.verb->audience == Audience::question) {
        return;
    }
    HookSetting within = setting;
    within.runsAsPlayer = step.actor.empty() ? setting.runsAsPlayer : step.actor == "$actor";
    const VerbEffect effect =
        step.misreading || step.hasSignedNumber ? VerbEffect::unknown : step.verb->traits.effect;
    const auto giveUpOnIt = [&] { giveUp(formatted("a hook's step {}", cite(spell(step)))); };
    if (step.condition) {
        const bool isGuard = step.inner && step.inner->verb != nullptr &&
                             step.inner->verb->traits.effect == VerbEffect::refuses && !setting.isTick;
        lookAt(*step.condition, isGuard ? Helps::ifFalse : Helps::either, within.runsAsPlayer);
    }
    if (step.inner) {
        // As with a tick, a refusal then stops only that step.
        within.isTick = setting.isTick || step.verb->traits.inner == InnerStep::runCatchingErrors;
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
            survey_.lidsMatter = true;
            return;
        case VerbEffect::pays:
            survey_.readsCoins = survey_.readsCoins || step.find("amount")->number < 0;
            if (setting.isTick && (setting.hasOtherSteps || step.find("amount")->number < 0)) {
                giveUpOnIt();
            }
            return;
        case VerbEffect::raises:
        case VerbEffect::damages:
            healthMatters_ = true;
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
            survey_.orderMatters = survey_.orderMatters || !step.arguments.front().isHookCopy;
            if (!step.arguments.front().isHookCopy) {
                giveUpOnIt();
            }
            return;
        case VerbEffect::unknown:
            survey_.readsNames = survey_.hasTicks = true;
            [[fallthrough]];
        default:
            allGearMatters_ = survey_.orderMatters = true;
            return giveUpOnIt();
    }
}

void Surveyor::lookAtAdding(const Step& step, const HookSetting& setting) {
    const Argument* to = step.find("to");
    const bool isToAPart =
        to != nullptr && to->text != "$actor" && to->text != "$self" &&
        (entitiesCalled(world_, to->text, {}).size() != 1 || findContainer(world_, actor_, to->text));
    const bool isToItself = !setting.runsAsPlayer && (to == nullptr || to->text == "$self");
    // A full bag would then keep something else from happening.
    if (isToAPart || step.find("equip") != nullptr || (setting.isTick && setting.hasOtherSteps)) {
        survey_.orderMatters = survey_.orderMatters || isToAPart;
        giveUp(formatted("a hook's step {}", cite(spell(step))));
    }
    const bool isSure =
        step.verb->traits.exchange != nullptr && step.verb->traits.exchange(world_, step).isAllOrNothing;
    survey_.addsLoosely = survey_.addsLoosely || !isSure || (setting.isTick && !isToItself);
}

void Surveyor::lookAtRemoving(const Step& step, const HookSetting& setting) {
    const Argument* what = step.find("what");
    if (what != nullptr && what->isHookCopy && step.arguments.size() == 1) {
        return;
    }
    const Exchange exchange = step.verb->traits.exchange(world_, step);
    const std::vector<ItemId>& items = exchange.takes.front().any;
    const Argument* from = step.find("from");
    const bool isFromPlayer = from != nullptr ? exchange.isFromActor : setting.runsAsPlayer;
    const bool isFromAPart = from != nullptr && !isFromPlayer && from->text != "$self" &&
                             entitiesCalled(world_, from->text, {}).size() != 1;
    if (items.size() != 1 || isFromAPart || parseDigits(what->text)) {
        survey_.orderMatters = true;
        giveUp(formatted("a hook's step {}", cite(spell(step))));
    }
    survey_.named.insert(items.begin(), items.end());
    removed_.insert(items.begin(), items.end());
    // Unless it is a toll, having more may cost more.
    if (!isFromPlayer || !exchange.isAllOrNothing || setting.isTick) {
        survey_.delicate.insert(items.begin(), items.end());
    }
}

}  // namespace satchel::core
