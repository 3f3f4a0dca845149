#include <algorithm>

#include "economy/economy.hpp"
#include "relaxation/relaxation_builder.hpp"
#include "rules/prices.hpp"

namespace satchel::core {

void RelaxationBuilder::addItem(ItemId item) {
    canBeHeld_[item.index()] = true;
    ceilings_.allowHaving(item);
    addUses(item);
    if (canBeWorn(item)) {
        addWearing(item);
    }
    addSales(item);
}

bool RelaxationBuilder::canBeWorn(ItemId item) const {
    // Besides the equipment, the player may have another container (a section) whose contents count as worn.
    // If so, assume that every item can be worn there, even an item that has no `equip` key.
    const Storage& storage = world_[player_].containers();
    return world_[item].equip || std::ssize(storage.worn) > (storage.equipment ? 1 : 0);
}

void RelaxationBuilder::addSales(ItemId item) {
    // Shops that have unlimited coins, do not keep what they buy, and stay in one place differ only in their
    // prices. So among such shops, model only the one in each place that pays most for the item. `best` maps
    // each place to that price and shop.
    std::map<EntityId, std::pair<Coins, EntityId>> best;
    if (world_[item].price) {
        for (const EntityId shop : shops_) {
            const Entity& keeper = world_[shop];
            const std::optional<Coins> price = offeredPrice(*keeper.traits().shop, world_[item]);
            if (keeper.wallet || keeper.traits().shop->keeps || keeper.item || keeper.traits().place ||
                mayTeleportOrSpawn_ || placesByDoor_.contains(shop)) {
                addSelling(shop, item);
            } else if (price && (!best.contains(keeper.at) || best[keeper.at].first < *price)) {
                best[keeper.at] = {*price, shop};
            }
        }
    }
    for (const auto& [place, offer] : best) {
        addSelling(offer.second, item);
    }
}

void RelaxationBuilder::dropTestsOfSpentQuantities(Alternatives& ways, bool costsCoins) {
    const Relaxation& made = graph_.soFar();
    for (RelaxedAction& way : ways) {
        const auto isSpent = [&](QuantityId asked) {
            return (costsCoins && made[asked].kind == QuantityKind::coins) ||
                   std::ranges::any_of(way.needs, [&](const Need& input) {
                       return input.isSpent && contains(made.membersOf(input.quantity), asked);
                   });
        };
        std::vector<Need> kept;
        std::ranges::copy_if(way.needs, std::back_inserter(kept), [&](const Need& wanted) {
            return wanted.isSpent || std::ranges::none_of(made.membersOf(wanted.quantity), isSpent);
        });
        way.needs = std::move(kept);
    }
}

bool RelaxationBuilder::waitsForAnInput(std::size_t exchange) {
    for (const Ingredient& input : session_.economy().exchanges()[exchange].takes) {
        const std::span<const ItemId> items = world_.catalog().itemsMatching(input);
        if (std::ranges::none_of(items, [&](ItemId item) { return canBeHeld_[item.index()]; })) {
            for (const ItemId item : items) {
                exchangesWaitingFor_.emplace(item.index(), exchange);
            }
            return true;
        }
    }
    return false;
}

QuantityId RelaxationBuilder::heldFor(const Ingredient& input) {
    return input.item ? held(input.item) : input.tag.empty() ? anyOf(input.any) : heldWithTag(input.tag);
}

void RelaxationBuilder::needTool(Alternatives& ways, const Ingredient& tool) {
    need(ways, {heldFor(tool), tool.count});
    const std::span<const ItemId> items = world_.catalog().itemsMatching(tool);
    if (tool.wear > 0 && std::ranges::all_of(items, [&](ItemId item) { return world_[item].wearsDown(); })) {
        const QuantityId batches = graph_.fresh(QuantityKind::anyOf);
        for (const ItemId item : items) {
            graph_.addMember(batches, batchesOfTool(item));
        }
        graph_.addMember(batches, quantity(QuantityKind::charges));
        need(ways, {batches, tool.count, true});
    }
}

void RelaxationBuilder::addExchanges(std::span<const ItemId> items) {
    const Economy& economy = session_.economy();
    std::vector<std::size_t> indexes = economy.openedBy(items);
    for (const ItemId item : items) {
        const auto [first, end] = exchangesWaitingFor_.equal_range(item.index());
        std::for_each(first, end, [&](const auto& waiting) { indexes.push_back(waiting.second); });
    }
    std::ranges::sort(indexes);
    for (const std::size_t index : indexes) {
        const Exchange& exchange = economy.exchanges()[index];
        const auto isRetired = [&](const StackRecord& stack) { return world_[stack.item].retired; };
        if (isExchangeAdded_[index] || exchange.kind->purpose == Purpose::hasEffects ||
            std::ranges::any_of(exchange.gives, isRetired) || waitsForAnInput(index)) {
            continue;
        }
        isExchangeAdded_[index] = true;
        Alternatives ways(1);
        ways.front().needs.reserve(exchange.takes.size());
        ways.front().move = {.kind = exchange.kind, .recipe = exchange.recipe, .item = exchange.item};
        if (exchange.recipe) {
            const Recipe& recipe = world_.catalog()[exchange.recipe];
            ways = recipe.requirement ? both(ways, waysTo(*recipe.requirement->form, true, player_))
                                      : std::move(ways);
            if (recipe.mustLearn) {
                need(ways, {named(QuantityKind::learned, recipe.id)});
            }
        }
        for (const Ingredient& input : exchange.takes) {
            need(ways, {heldFor(input), input.count, true});
        }
        for (const Ingredient& tool : exchange.keeps) {
            needTool(ways, tool);
        }
        if (exchange.recipe && world_.catalog()[exchange.recipe].requirement) {
            dropTestsOfSpentQuantities(ways, exchange.coins < 0);
        }
        if (exchange.coins != 0) {
            if (exchange.coins < 0) {
                need(ways, {quantity(QuantityKind::coins, player_), -exchange.coins, true});
            } else {
                give(ways, quantity(QuantityKind::coins, player_), exchange.coins);
            }
        }
        for (const StackRecord& stack : exchange.gives) {
            giveStack(ways, stack);
        }
        if (!exchange.rolls.empty() || !exchange.mayLeave.empty()) {
            forEachGift({.gives = exchange.mayLeave, .rolls = exchange.rolls},
                        [&](const StackRecord& stack) { giveLoosely(ways, stack); });
        }
        if (exchange.recipe && exchange.recipe == goal_.recipe) {
            give(ways, quantity(QuantityKind::goal));
        }
        if (exchange.kind->purpose == Purpose::teaches) {
            give(ways, named(QuantityKind::learned, world_[exchange.item].teaches));
        }
        add(std::move(ways));
    }
}

void RelaxationBuilder::addEffects(Alternatives& ways, const Usable& use) {
    for (const Effect& effect : use.effects) {
        const auto amount = static_cast<Amount>(effect.amount.value_or(0));
        if (effect.type == Effect::Type::heal) {
            give(ways, quantity(QuantityKind::healed),
                 effect.percent > 0 ? plenty : static_cast<Amount>(std::ceil(effect.amount.value_or(0))));
        } else if (effect.type == Effect::Type::raise) {
            give(ways, std::get<0>(raises_.emplace_back(graph_.fresh(QuantityKind::stepHasRun), effect.stat,
                                                        *effect.amount)));
        } else if (effect.type == Effect::Type::coins && amount > 0) {
            give(ways, quantity(QuantityKind::coins, player_), amount);
        } else if (effect.type == Effect::Type::coins && !use.others) {
            need(ways, {quantity(QuantityKind::coins, player_), -amount, true});
        }
    }
}

void RelaxationBuilder::addUses(ItemId item) {
    const ItemDef& definition = world_[item];
    const Usable& use = definition.use.orEmpty();
    const auto addUse = [&](EntityId target, bool isAccepted, bool isGiven) {
        Alternatives ways = waysOf(Purpose::hasEffects, {.entity = target, .item = item});
        ways = target ? both(ways, waysToReach(target)) : std::move(ways);
        need(ways, {held(item), 1, use.consume && !definition.maxCharges});
        graph_[held(item)].mayTakeNoRoom =
            graph_[held(item)].mayTakeNoRoom || (use.consume && definition.maxCharges);
        if (definition.maxCharges) {
            const QuantityId charges = graph_.intern(QuantityKind::anyOf, {}, item).first;
            graph_.addMember(charges, quantity(QuantityKind::charges, {}, item));
            graph_.addMember(charges, quantity(QuantityKind::charges));
            need(ways, {charges, 1, true});
        }
        addEffects(ways, use);
        if (const StackRecord left{definition.remainder, 1, {}, {}, {}}; use.consume) {
            definition.maxCharges ? giveLoosely(ways, left) : giveStack(ways, left);
        }
        // The item's effects apply to the target. They may kill the target, or give it coins, which matters
        // if the target is a shop that pays from its own wallet.
        if (isGiven && use.doesMoreThanHeal()) {
            give(ways, quantity(QuantityKind::coins, target), plenty);
            give(ways, quantity(QuantityKind::healthAltered, target));
            give(ways, quantity(QuantityKind::token, target));
            if (chained_.emplace(Hook::hit, target, player_).second) {
                Alternatives dying = freeWay();
                need(dying, {quantity(QuantityKind::token, target)});
                addDeath(dying, target, {target, player_});
            }
        }
        if (isAccepted && world_[target].lock && definition.hasTags(world_[target].lock->accepts)) {
            give(ways, quantity(QuantityKind::unlocked, target));
        }
        if (isAccepted) {
            runHook(
                ways, Hook::accept,
                {.self = target, .actor = player_, .item = item, .spendsLater = !definition.hooks.empty()});
        }
        if (const auto hook = definition.hooks.find(ItemHook::use); hook != definition.hooks.end()) {
            runHook(ways, hook->second, {player_, player_, item});
        }
        add(std::move(ways));
    };
    if (!use.effects.empty() || definition.hooks.contains(ItemHook::use)) {
        addUse({}, false, false);
    }
    for (const EntityId target : definition.retired ? std::span<const EntityId>()
                                 : use.others       ? entities_
                                                    : targets_) {
        const Entity& thing = world_[target];
        const bool isAccepted =
            (thing.traits().target && definition.hasTags(thing.traits().target->accepts)) ||
            (thing.lock && definition.hasTags(thing.lock->accepts));
        const bool isGiven = use.others && thing.health && target != player_;
        if (isAccepted || isGiven) {
            addUse(target, isAccepted, isGiven);
        }
    }
}

void RelaxationBuilder::addWornHooks(ItemId item, EntityId wearer, EntityId actor, const Alternatives& when) {
    if (world_[item].hooks.empty() || !wornHooks_.emplace(item, wearer, actor).second) {
        return;
    }
    for (const auto& [hook, steps] : world_[item].hooks) {
        if (hook != ItemHook::use) {
            Alternatives ways = when;
            runHook(
                ways, steps,
                {.self = wearer, .actor = actor, .item = item, .isEndless = true, .ignoresAmounts = true});
            addEndless(std::move(ways));
        }
    }
}

void RelaxationBuilder::addWearing(ItemId item) {
    const Storage& storage = world_[player_].containers();
    const auto hasItsSlot = [&](ContainerId id) {
        const Words& slots = world_[id].rules->slotNames;
        return !world_[id].isEquipment() || std::ranges::any_of(slots, [&](const std::string& slot) {
            return world_[item].equip.orEmpty().fits(slot);
        });
    };
    Alternatives ways = std::ranges::any_of(storage.worn, hasItsSlot) ? waysOf(Purpose::wears, {.item = item})
                                                                      : Alternatives();
    need(ways, {held(item)});
    for (const auto& [stat, least] : world_[item].equip.orEmpty().requirements) {
        need(ways, {statOfAtLeast(stat, least)});
    }
    give(ways, quantity(QuantityKind::worn, {}, item));
    // If picked-up items can go straight into a worn container, the player may come to wear the item without
    // an extra step. So also add a copy of the action that costs nothing.
    if (std::ranges::any_of(storage.pickup, [&](ContainerId id) { return world_[id].isWorn(); })) {
        addEndless(ways);
    }
    add(std::move(ways));
    Alternatives when = freeWay();
    need(when, {quantity(QuantityKind::worn, {}, item)});
    addWornHooks(item, player_, player_, when);
    if (!world_[item].hooks.empty()) {
        // The item's `equip` and `unequip` hooks also run if another entity wears the item. Add the hooks for
        // each existing entity that can wear gear. A null wearer stands for the entities that are created
        // during play.
        when = freeWay();
        need(when, {held(item)});
        for (const EntityId wearer : wearers_) {
            if (wearer != player_) {
                addWornHooks(item, wearer, player_, when);
            }
        }
        if (mayMakeWearers_) {
            addWornHooks(item, {}, player_, when);
        }
    }
}

void RelaxationBuilder::addBuying(EntityId shop, ItemId item, QuantityId stock) {
    const std::optional<Coins> price = askingPrice(*world_[shop].traits().shop, world_[item]);
    Alternatives ways = price ? both(waysOf(Purpose::buys, {.entity = shop, .item = item}), waysToReach(shop))
                              : Alternatives();
    need(ways, {quantity(QuantityKind::coins, player_), price.value_or(0), true});
    if (stock) {
        need(ways, {stock, 1, true});
        give(ways, held(item));
    } else {
        giveStack(ways, {item, 1, {}, {}, {}});
    }
    give(ways, quantity(QuantityKind::coins, shop), world_[shop].wallet ? price.value_or(0) : 0);
    for (RelaxedAction& action : ways) {
        action.mostTimes = limits::count;
    }
    add(std::move(ways));
}

void RelaxationBuilder::addSelling(EntityId shop, ItemId item) {
    const Shop& terms = *world_[shop].traits().shop;
    const std::optional<Coins> price = world_[item].quest ? std::nullopt : offeredPrice(terms, world_[item]);
    if (!price || (*price > 0 && !world_[player_].wallet)) {
        return;
    }
    Alternatives ways = both(waysOf(Purpose::sells, {.entity = shop, .item = item}), waysToReach(shop));
    need(ways, {held(item), 1, true});
    need(ways, {quantity(QuantityKind::coins, shop), world_[shop].wallet ? *price : 0, true});
    give(ways, quantity(QuantityKind::coins, player_), *price);
    if (terms.keeps) {
        give(ways, quantity(QuantityKind::stored, shop, item));
    }
    Amount most = 1;
    for (const ContainerId container : world_[player_].containers().all) {
        most = std::max<Amount>(most, world_.bulkIn(world_[container], item).maxStack);
    }
    for (RelaxedAction& action : ways) {
        action.mostTimes = most;
    }
    add(std::move(ways));
}

}  // namespace satchel::core
