#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "model/display_names.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/ground.hpp"
#include "rules/health.hpp"
#include "rules/stack_data.hpp"
#include "rules/timers.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

std::string cooldownKey(const ItemDef& item) {
    const std::string& group = item.use.orEmpty().cooldownGroup;
    return group.empty() ? "item:" + item.id : group;
}

int chargesLeft(const World& world, const Stack& stack) {
    return world[stack.data].orEmpty().charges.value_or(*world[stack.item].maxCharges);
}

/// Whether a use would destroy a copy of this stack.
bool isSpentByUse(const World& world, const Stack& stack) {
    const ItemDef& item = world[stack.item];
    return item.use && item.use->consume && (!item.maxCharges || chargesLeft(world, stack) == 1);
}

/// A null id if the item has no remainder, or a step has retired the remainder.
ItemId remainderOfUse(const World& world, ItemId item) {
    const ItemId left = world[item].remainder;
    return left && !world[left].retired ? left : ItemId();
}

Exchange exchangeOfUse(const World& world, ItemId item, bool isSpent) {
    Exchange exchange{.item = item};
    (isSpent ? exchange.takes : exchange.keeps).push_back({item});
    if (const ItemId left = remainderOfUse(world, item); left && isSpent) {
        exchange.gives.push_back({left, 1, {}, {}, {}});
    }
    for (const Effect& effect : world[item].use.orEmpty().effects) {
        exchange.coins += effect.type == Effect::Type::coins ? static_cast<std::int64_t>(*effect.amount) : 0;
    }
    return exchange;
}

bool isReady(Act& act, const Stack& stack) {
    const World& world = act.world;
    if (const Shared<Timers>& timers = act.self().timers) {
        if (const auto found = timers->cooldowns.find(cooldownKey(world[stack.item]));
            found != timers->cooldowns.end()) {
            return act.refuse(Code::cooldown, "{} is cooling down; wait {} s", stack,
                              toSeconds(found->second - world.now()));
        }
    }
    if (isBroken(world, stack)) {
        return act.refuse(Code::broken, "{} is broken, and needs repair", stack);
    }
    return !world[stack.item].maxCharges || chargesLeft(world, stack) > 0 ||
           act.refuse(Code::noCharges, "{} has no charges left", stack);
}

bool refuseNoEffect(Act& act, const Stack& stack, EntityId target) {
    if (!act.explains) {
        return act.refuse(Code::noEffect, "");
    }
    const World& world = act.world;
    std::vector<EntityId> things;
    listThingsInView(world, act.actor(), things);
    Words takers;
    for (const EntityId thing : things) {
        if (world[thing].accepts(world[stack.item]) && perceives(world, act.actor(), thing, Sense::touch)) {
            takers.push_back(nameOf(world, thing));
        }
    }
    const std::string advice = !takers.empty() ? "use it on " + listInProse(takers, "or")
                               : world[stack.item].teaches.empty() || isUnidentified(world, stack)
                                   ? "nothing in reach accepts it"
                                   : "`learn` from it";
    return target ? act.refuse(Code::noEffect, "{} does not accept {}; {}", target, stack, advice)
                  : act.refuse(Code::noEffect, "{} does nothing by itself; {}", stack, advice);
}

void checkCoins(const Act& act, EntityId recipient, const Stack& stack, const Usable& use) {
    std::optional<Wallet> wallet = act.world[recipient].wallet;
    for (const Effect& effect : use.effects) {
        if (effect.type != Effect::Type::coins) {
            continue;
        }
        const auto amount = static_cast<std::int64_t>(*effect.amount);
        if (!wallet || !wallet->canTake(amount)) {
            fail(Code::walletLimit, "{} pays {} coins, but {}", act.inWords(stack), amount,
                 wallet ? formatted("the wallet would then hold {}, outside 0 to {}", wallet->coins + amount,
                                    wallet->max)
                        : act.inWords(recipient) + " has no wallet");
        }
        wallet->coins += amount;
    }
}

void addBuff(World& world, EntityId user, const std::string& source, const Effect& effect) {
    if (effect.duration == Millis{0}) {
        return;
    }
    const auto until = effect.duration ? std::optional(world.now() + *effect.duration) : std::nullopt;
    world.update(user, [&](Entity& entity) {
        std::vector<Buff>& buffs = entity.timers.edit().buffs[effect.stat];
        const auto later =
            std::find_if(buffs.begin(), buffs.end(), [&](const Buff& buff) { return buff.source > source; });
        buffs.insert(later, Buff{static_cast<const Modifier&>(effect), source, until});
    });
}

void runEffects(Act& act, EntityId user, const ItemDef& item) {
    const auto isModify = [](const Effect& effect) { return effect.type == Effect::Type::modify; };
    const std::vector<Effect>& effects = item.use.orEmpty().effects;
    const std::string source = std::any_of(effects.begin(), effects.end(), isModify) ? "use:" + item.id : "";
    if (!source.empty()) {
        endBuffs(act.world, user,
                 [&](const std::string& /*stat*/, const Buff& buff) { return buff.source == source; });
    }
    for (const Effect& effect : effects) {
        if (isModify(effect)) {
            addBuff(act.world, user, source, effect);
        } else if (effect.type == Effect::Type::coins) {
            act.world.update(user, [&](Entity& entity) {
                entity.wallet->coins += static_cast<std::int64_t>(*effect.amount);
            });
        } else if (effect.type == Effect::Type::raise) {
            raiseStat(act.world, user, effect.stat, *effect.amount);
        } else if (act.world[user].health) {
            heal(act, user,
                 effect.amount.value_or(0) +
                     (effect.percent > 0 ? effect.percent * maximumHealth(act.world, user) : 0));
        }
    }
}

void offerTo(Act& act, EntityId target, const Stack& stack, Portion copy) {
    act.emit(target, stack, {.type = Event::Type::itemAccepted, .by = act.self().id});
    const Entity& taker = act.world[target];
    if (taker.isLocked() && act.world[stack.item].hasTags(taker.lock->accepts)) {
        act.world.update(target, [](Entity& entity) { entity.lock.edit().open = true; });
        act.emit(target, {.type = Event::Type::unlocked});
    }
    act.trigger(target, Hook::accept, stack.item, copy);
}

bool spend(Act& act, SlotRef slot) {
    const Stack stack = act.world[slot];
    if (isSpentByUse(act.world, stack)) {
        const ItemId left = remainderOfUse(act.world, stack.item);
        return destroyCopies(act, slot, 1, true) && (!left || stowInPickup(act, {left, 1, {}, {}, {}}));
    }
    if (act.world[stack.item].maxCharges) {
        CopyData data = act.world[stack.data].orEmpty();
        data.charges = chargesLeft(act.world, stack) - 1;
        reviseData(act.world, {slot}, std::move(data));
    }
    return true;
}

bool use(Call& call) {
    const bool hasTarget = call.find("on") != nullptr;
    const EntityId target = hasTarget ? call.entity("on") : EntityId();
    if (hasTarget && !(target && mayReach(call.act, target))) {
        return false;
    }
    auto slot = call.stack();
    if (slot && call.world()[*slot] && isSpentByUse(call.world(), call.world()[*slot])) {
        slot = call.stack(Resolver::Preference::expendable);
    }
    return slot && useStack(call.act, *slot, target);
}

bool press(Call& call) {
    const auto slot = call.stack();
    const bool isWearable = slot && call.world()[*slot] && call.world()[call.world()[*slot].item].equip;
    return slot && (isWearable ? equipStack(call.act, *slot) : use(call));
}

/// Whether the target accepts the item, or is another living entity on which the item can be used.
bool isMeantFor(const World& world, const ItemDef& item, EntityId user, EntityId target) {
    return world[target].accepts(item) ||
           (item.use && item.use->others && target != user && world[target].isAlive());
}

bool mayBeUsedOn(const World& world, EntityId target) {
    return world[target].isTarget() || (world.catalog().hasUsesOnOthers() && world[target].isAlive());
}

void offerUses(Offers& offers) {
    const World& world = offers.world;
    offers.offerEach(offers.own(), {}, [](const ItemDef& item, const Stack& /*stack*/) {
        return item.use || !item.hooks.empty();
    });
    const auto offerOn = [&](EntityId target) {
        if (mayBeUsedOn(world, target)) {
            offers.offerEach(offers.own(), {.entity = target},
                             [&](const ItemDef& item, const Stack& /*stack*/) {
                                 return isMeantFor(world, item, offers.actor, target);
                             });
        }
    };
    std::ranges::for_each(offers.inReach(), offerOn);
    offerOn(offers.actor);
}

void sayUse(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "use ", move.stack, isSpentByUse(say.world, say.world[move.stack]));
    if (move.entity) {
        say.appendEntity(out += " on ", move.entity);
    }
}

bool looksUsable(const World& world, SlotRef slot) {
    const ItemDef& item = world[world[slot].item];
    return item.use || !item.tags.empty() || item.hooks.contains(ItemHook::use);
}

void hintUsesOn(Hints& hints, EntityId thing) {
    const World& world = hints.world;
    if (mayBeUsedOn(world, thing)) {
        forEachKindOfStack(world, world[hints.actor].containers().carried,
                           [&](SlotRef slot, const Stack& stack) {
                               if (isMeantFor(world, world[stack.item], hints.actor, thing)) {
                                   hints.add({.stack = slot, .entity = thing});
                               }
                           });
    }
}

void listUses(const World& world, std::vector<Exchange>& exchanges) {
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (item.use) {
            exchanges.push_back(exchangeOfUse(world, id, item.use->consume));
        }
    });
}

constexpr MoveKind useMove = {
    .turn = 10,
    .purpose = Purpose::hasEffects,
    .offer = offerUses,
    .rule = [](Act& act, const Move& move) { return useStack(act, move.stack, move.entity); },
    .words = sayUse,
    .isHintedFor = looksUsable,
    .hints = {{{50, hintUsesOn}}},
    .listExchanges = listUses,
};

}  // namespace

bool useStack(Act& act, SlotRef slot, EntityId target) {
    World& world = act.world;
    const Stack stack = world[slot];
    if ((target && !mayReach(act, target)) || !mayTakeFrom(act, slot.container)) {
        return false;
    }
    if (!stack) {
        return mayLeave(act, slot);
    }
    act.noteReveal(stack);
    if (!isReady(act, stack)) {
        return false;
    }
    const ItemDef& item = world[stack.item];
    const Usable& use = item.use.orEmpty();
    const bool isAccepted = target && world[target].accepts(item);
    if (use.effects.empty() && !item.hooks.contains(ItemHook::use) && !isAccepted) {
        return refuseNoEffect(act, stack, target);
    }
    const bool isGiven = target && use.others && world[target].isAlive();
    if (target && use.others && !isGiven && !isAccepted) {
        return isLiving(act, target);
    }
    const EntityId recipient = isGiven ? target : act.actor();
    checkCoins(act, recipient, stack, use);
    act.account([&] { return exchangeOfUse(world, stack.item, isSpentByUse(world, stack)); });
    runEffects(act, recipient, item);
    const Portion copy{isSpentByUse(world, stack) ? Spot{} : Spot{slot}, 1};
    if (isAccepted) {
        offerTo(act, target, stack, copy);
    }
    if (use.cooldown > Millis{0}) {
        world.update(act.actor(), [&](Entity& user) {
            user.timers.edit().cooldowns[cooldownKey(item)] = world.now() + use.cooldown;
        });
    }
    act.emit(act.actor(), stack, {.type = Event::Type::used});
    act.trigger(act.actor(), ItemHook::use, stack.item, copy);
    return spend(act, slot);
}

std::span<const VerbRow> useVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"use STACK [on ENTITY]",
         Audience::player,
         use,
         "`use` runs the item's effects on the user, and offers the item to ENTITY if one is named. It then "
         "spends a copy or a charge, and starts the item's cooldown.",
         "use key on door",
         {.move = &useMove, .effect = VerbEffect::onStacks}},
        {"press STACK",
         Audience::player,
         press,
         "`press` acts like a click on an item in the bag. It runs `equip` if the item can be worn, and "
         "otherwise `use`.",
         "press 0",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
