#include "rules/using.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "rules/ground.hpp"
#include "rules/placement.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {
namespace {

std::string cooldownKey(const ItemDef& item) {
    const std::string& group = item.use.orEmpty().cooldownGroup;
    return group.empty() ? "item:" + item.id : group;
}

int chargesLeft(const World& world, const Stack& stack) {
    return world[stack.data].orEmpty().charges.value_or(*world[stack.item].maxCharges);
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
        if (accepts(world[thing], world[stack.item]) && perceives(world, act.actor(), thing, Sense::touch)) {
            takers.push_back(nameOf(world, thing));
        }
    }
    const std::string advice =
        takers.empty() ? "nothing in reach accepts it" : "use it on " + listInProse(takers, "or");
    return target ? act.refuse(Code::noEffect, "{} does not accept {}; {}", target, stack, advice)
                  : act.refuse(Code::noEffect, "{} does nothing by itself; {}", stack, advice);
}

void checkCoins(const Act& act, const Stack& stack, const Usable& use) {
    std::optional<Wallet> wallet = act.self().wallet;
    for (const Effect& effect : use.effects) {
        if (effect.type != Effect::Type::coins) {
            continue;
        }
        const auto amount = static_cast<std::int64_t>(*effect.amount);
        if (!walletCanTake(wallet, amount)) {
            fail(Code::walletLimit, "{} pays {} coins, but {}", act.inWords(stack), amount,
                 wallet ? formatted("the wallet would then hold {}, outside 0 to {}", wallet->coins + amount,
                                    wallet->max)
                        : "the user has no wallet");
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

void runEffects(Act& act, const ItemDef& item) {
    const EntityId user = act.actor();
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
        } else if (act.self().health) {
            heal(act, user, *effect.amount);
        }
    }
}

void offerTo(Act& act, EntityId target, const Stack& stack, Spot spot) {
    act.emit(target, stack, {.type = Event::Type::itemAccepted, .by = act.self().id});
    const Entity& taker = act.world[target];
    if (taker.isLocked() && act.world[stack.item].hasTags(taker.lock->accepts)) {
        act.world.update(target, [](Entity& entity) { entity.lock.edit().open = true; });
        act.emit(target, {.type = Event::Type::unlocked});
    }
    act.trigger(target, Hook::accept, stack.item, spot);
}

bool spend(Act& act, SlotRef slot) {
    const Stack stack = act.world[slot];
    if (isSpentByUse(act.world, stack)) {
        return destroyCopies(act, slot, 1, true);
    }
    if (act.world[stack.item].maxCharges) {
        CopyData data = act.world[stack.data].orEmpty();
        data.charges = chargesLeft(act.world, stack) - 1;
        reviseData(act.world, {slot}, std::move(data));
    }
    return true;
}

}  // namespace

bool accepts(const Entity& target, const ItemDef& item) {
    const std::optional<Target>& plain = target.traits().target;
    return !item.retired && ((plain && item.hasTags(plain->accepts)) ||
                             (target.isLocked() && item.hasTags(target.lock->accepts)));
}

bool isSpentByUse(const World& world, const Stack& stack) {
    const ItemDef& item = world[stack.item];
    return item.use && item.use->consume && (!item.maxCharges || chargesLeft(world, stack) == 1);
}

void heal(Act& act, EntityId entity, double amount) {
    const double gained =
        setHealth(act, entity, roundToMillionths(act.world[entity].health->current + amount));
    const EntityId healer = act.actorIfAny();
    act.emit(entity,
             {.type = Event::Type::healed, .by = healer ? act.world[healer].id : "", .amount = gained});
}

bool walletCanTake(const std::optional<Wallet>& wallet, std::int64_t amount) {
    return wallet && wallet->coins + amount >= 0 && (amount <= 0 || wallet->coins + amount <= wallet->max);
}

void reviseData(World& world, Spot spot, CopyData data) {
    Stack stack = stackAt(world, spot);
    const DataId revised = world.intern(sealData(world.catalog(), stack.item, std::move(data)));
    if (std::exchange(stack.data, revised) == revised) {
        return;
    }
    if (!spot.lying) {
        world.setSlot(spot.slot, stack);
    }
    if (const EntityId id = stack.entity ? stack.entity : spot.lying) {
        world.update(id, [&](Entity& entity) { (entity.loot ? *entity.loot : entity.item) = stack; });
    }
}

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
    const bool isAccepted = target && accepts(world[target], item);
    if (use.effects.empty() && !item.hooks.contains(ItemHook::use) && !isAccepted) {
        return refuseNoEffect(act, stack, target);
    }
    checkCoins(act, stack, use);
    runEffects(act, item);
    const Spot spot = isSpentByUse(world, stack) ? Spot{} : Spot{slot};
    if (isAccepted) {
        offerTo(act, target, stack, spot);
    }
    if (use.cooldown > Millis{0}) {
        world.update(act.actor(), [&](Entity& user) {
            user.timers.edit().cooldowns[cooldownKey(item)] = world.now() + use.cooldown;
        });
    }
    act.emit(act.actor(), stack, {.type = Event::Type::used});
    act.trigger(act.actor(), ItemHook::use, stack.item, spot);
    return spend(act, slot);
}

void advanceClock(World& world, Millis until) {
    Globals globals = world.globals();
    globals.time = until;
    world.setGlobals(std::move(globals));
    const auto hasRunOut = [&](const auto& cooldown) { return cooldown.second <= until; };
    for (const EntityId entity : world.indexedById(IndexKind::timed)) {
        endBuffs(world, entity, [&](const std::string& /*stat*/, const Buff& buff) {
            return buff.until && *buff.until <= until;
        });
        Timers timers = world[entity].timers.orEmpty();
        if (std::erase_if(timers.cooldowns, hasRunOut) > 0) {
            world.update(entity, [&](Entity& changed) { changed.setTimers(std::move(timers)); });
        }
    }
}

std::optional<Millis> nextTick(const World& world, Millis period) {
    const bool hasTickers =
        world.findIndexed(IndexKind::ticking, {}, [](EntityId /*entity*/) { return true; }) != EntityId();
    return hasTickers ? std::optional((world.now() / period + 1) * period) : std::nullopt;
}

std::optional<Millis> nextDeadline(const World& world) {
    std::optional<Millis> next;
    const auto consider = [&](std::optional<Millis> deadline) {
        next = !next || (deadline && *deadline < *next) ? deadline : next;
    };
    world.forEachIndexed(IndexKind::timed, {}, {}, [&](EntityId entity) {
        for (const auto& [key, deadline] : world[entity].timers->cooldowns) {
            consider(deadline);
        }
        for (const auto& [stat, buffs] : world[entity].timers->buffs) {
            for (const Buff& buff : buffs) {
                consider(buff.until);
            }
        }
    });
    return next;
}

}  // namespace satchel::core
