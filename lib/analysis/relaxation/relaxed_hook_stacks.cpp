#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "economy/side_exchanges.hpp"
#include "relaxation/relaxation_builder.hpp"
#include "rules/name_lookup.hpp"

namespace satchel::core {

/// Models the case in which a hook's step changes the gear that an entity other than the player wears. The
/// change may set off the gear's own hooks, or may kill a wearer whose health depends on the gear. This
/// method enables the gear's hooks by giving the wearer's `healthAltered` quantity, because `addThing` makes
/// the hooks of the gear that such an entity wears at the start need that quantity.
void RelaxationBuilder::touchGearOfOthers(Alternatives& ways, const Step& step, EntityId doer) {
    const VerbEffect effect = step.verb->traits.effect;
    const Argument* where = nullptr;
    for (const char* name : {"to", "what", "from", "container", "stack"}) {
        where = step.find(name) != nullptr ? step.find(name) : where;
    }
    const EntityId named = ownerOf(where, doer);
    const EntityId owner = named ? named : doer;
    if (!owner || owner == player_) {
        return;
    }
    const auto isFilled = [&](ContainerId id) { return world_[id].stackCount() > 0; };
    const Order& worn = world_[owner].containers().worn;
    const bool puts = effect == VerbEffect::adds || effect == VerbEffect::rolls;
    const bool mayPutOn =
        step.find("equip") != nullptr || (step.find("to") != nullptr && where->text != world_[owner].id);
    if (worn.empty() || (puts ? !mayPutOn : std::ranges::none_of(worn, isFilled))) {
        return;
    }
    give(ways, quantity(QuantityKind::healthAltered, owner));
    if (world_[owner].health) {
        chain(ways, Hook::death, owner, doer);
    }
}

void RelaxationBuilder::runOnStacks(Alternatives& ways, const Step& step, const RelaxedHookContext& context,
                                    EntityId doer) {
    const VerbEffect effect = step.verb->traits.effect;
    const Argument* where = step.find(effect == VerbEffect::removes ? "from" : "to");
    hooksTouchOthers_ =
        hooksTouchOthers_ || ownerOf(where, doer) != player_ ||
        (effect != VerbEffect::adds && effect != VerbEffect::removes && effect != VerbEffect::rolls);
    touchGearOfOthers(ways, step, doer);
    if (effect == VerbEffect::altersACopy || effect == VerbEffect::transforms) {
        give(ways, quantity(QuantityKind::charges), plenty);
    }
    if (effect == VerbEffect::removes) {
        runRemoving(ways, step, context, doer);
    } else if (effect == VerbEffect::transforms) {
        runTransforming(ways, step, doer);
    } else if (effect == VerbEffect::altersACopy) {
        if (step.find("enchantment") != nullptr) {
            ceilings_.allowEnchanting();
        }
        // Altering `$item` splits the altered copy from its stack, and the copy may then fall to the ground.
        // The real bag may thus contain fewer copies than the relaxation counts, so mark the item
        // `mayTakeNoRoom`. If the item is not known in advance, mark every item.
        if (step.find("stack")->isHookCopy && context.item) {
            graph_[held(context.item)].mayTakeNoRoom = true;
        } else if (step.find("stack")->isHookCopy && !std::exchange(mayAlterAnyItem_, true)) {
            forEachItem(world_, [&](ItemId item, const ItemDef& /*definition*/) {
                graph_[held(item)].mayTakeNoRoom = true;
            });
        }
    } else if (effect == VerbEffect::disturbsABag) {
        disturbsTheBag_ = true;
        // A `resize` step may shrink a bag, and the stacks beyond the bag's new end then fall to the ground.
        // To let the player get those stacks, treat the bag's owner as unlocked, open and free to take from.
        if (const EntityId owner = ownerOf(step.find("container"), doer);
            owner && step.find("count") != nullptr) {
            for (const QuantityKind kind :
                 {QuantityKind::accessAllowed, QuantityKind::unlocked, QuantityKind::open}) {
                give(ways, quantity(kind, owner));
            }
        }
    } else if (effect == VerbEffect::adds && isUnforeseen(step.find("item")->text)) {
        giveAnything(ways, "a hook adds a copy of whatever set it off");
    } else {
        forEachGift(exchangeOfHookStep(world_, step),
                    [&](const StackRecord& stack) { runAdding(ways, step, stack, doer); });
    }
}

void RelaxationBuilder::runAdding(Alternatives& ways, const Step& step, const StackRecord& stack,
                                  EntityId doer) {
    const EntityId owner = ownerOf(step.find("to"), doer);
    const bool isSure = exchangeOfHookStep(world_, step).isAllOrNothing;
    const bool mayFall = step.find("overflow") != nullptr || step.verb->traits.effect == VerbEffect::rolls;
    if (owner && owner != player_) {
        giveStack(ways, stack, QuantityKind::stored, owner);
    }
    if (!owner || owner == player_ || mayFall) {
        if (owner == player_ && isSure && !world_[stack.item].entity && !ways.empty() &&
            ways.front().cost > 0) {
            giveStack(ways, stack);
        } else {
            giveLoosely(ways, stack);
        }
    }
    const bool mayBeWorn =
        step.find("equip") != nullptr ||
        (step.find("to") != nullptr && (!owner || step.find("to")->text != world_[owner].id));
    if (canBeWorn(stack.item) && (mayBeWorn || owner != player_)) {
        if (mayBeWorn && (!owner || owner == player_)) {
            give(ways, quantity(QuantityKind::worn, {}, stack.item));
        }
        Alternatives when = freeWay();
        need(when, {owner && owner != player_ ? quantity(QuantityKind::stored, owner, stack.item)
                                              : held(stack.item)});
        if (mayBeWorn) {
            addWornHooks(stack.item, owner, doer, when);
        }
    }
}

void RelaxationBuilder::runRemoving(Alternatives& ways, const Step& step, const RelaxedHookContext& context,
                                    EntityId doer) {
    const Exchange exchange = exchangeOfHookStep(world_, step);
    const Ingredient& taken = exchange.takes.front();
    const EntityId owner = ownerOf(step.find("from"), doer);
    const Argument* what = step.find("what");
    // `isToll` is true if the removal can be modelled as a cost of the action: the player's step then needs
    // the copies, and spends them. Both the item and the entity that loses the copies must be known for
    // certain. For example, `remove $item` without `from` is not a cost, because the copy that set off the
    // hook may be anywhere, or may no longer exist.
    const bool isToll = taken.any.size() == 1 && owner && !context.ignoresAmounts && !context.ignoresNeeds &&
                        !(what->isHookCopy && step.find("from") == nullptr) && !parseDigits(what->text) &&
                        !world_.catalog().isStandIn(what->text) && !world_[owner].loot;
    disturbsTheBag_ = disturbsTheBag_ || (taken.any.empty() && (!owner || owner == player_));
    for (const ItemId item : taken.any) {
        graph_[held(item)].mayTakeNoRoom =
            graph_[held(item)].mayTakeNoRoom || !isToll || !exchange.isAllOrNothing || context.isEndless;
        Alternatives when = freeWay();
        need(when, {held(item)});
        if (canBeWorn(item) && step.find("from") != nullptr) {
            addWornHooks(item, owner, doer, when);
        }
    }
    if (isToll) {
        if (owner != player_) {
            addPutting(owner, taken.any.front());
        }
        need(ways, {owner == player_ ? held(taken.any.front())
                                     : quantity(QuantityKind::stored, owner, taken.any.front()),
                    exchange.isAllOrNothing ? taken.count : 1, true});
    }
}

void RelaxationBuilder::runTransforming(Alternatives& ways, const Step& step, EntityId doer) {
    const std::span<const ItemId> items = itemsCalled(world_, step.find("stack")->text);
    if (items.empty() || parseDigits(step.find("stack")->text)) {
        return giveAnything(ways, step);
    }
    for (const ItemId item : items) {
        graph_[held(item)].mayTakeNoRoom = true;
        for (const auto& [state, becomes] : world_[item].states) {
            if (foldCase(state) != step.find("to")->text) {
                continue;
            }
            const StackRecord stack{becomes, limits::count, {}, {}, {}};
            giveLoosely(ways, stack);
            if (doer && doer != player_) {
                giveStack(ways, stack, QuantityKind::stored, doer);
            }
            if (canBeWorn(becomes)) {
                give(ways, quantity(QuantityKind::worn, {}, becomes));
                ceilings_.allowTransforming();
            }
        }
    }
}

}  // namespace satchel::core
