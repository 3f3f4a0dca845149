#include <algorithm>
#include <cmath>

#include "economy/odds.hpp"
#include "economy/side_exchanges.hpp"
#include "relaxation/relaxation_builder.hpp"
#include "rules/loot.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "worlds/silent_act.hpp"

namespace satchel::core {

RelaxationBuilder::Alternatives RelaxationBuilder::waysToReach(EntityId entity) {
    if (entity == player_) {
        return freeWay();
    }
    const auto wayBy = [&](QuantityKind kind, EntityId where) {
        Alternatives ways = freeWay();
        need(ways, {quantity(kind, where)});
        return ways;
    };
    const Entity& thing = world_[entity];
    Alternatives ways =
        thing.heldIn ? waysInto(world_[thing.heldIn].owner, nullptr) : wayBy(QuantityKind::at, thing.at);
    if (thing.traits().place) {
        ways = either(std::move(ways), wayBy(QuantityKind::at, entity));
    }
    for (auto [door, end] = placesByDoor_.equal_range(entity); door != end; ++door) {
        if (door->second != thing.at) {
            ways = either(std::move(ways), wayBy(QuantityKind::at, door->second));
        }
    }
    return thing.item || mayTeleportOrSpawn_ ? either(std::move(ways), wayBy(QuantityKind::moved, entity))
                                             : ways;
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysInto(EntityId holder, bool Holder::*permission) {
    Alternatives ways = waysToReach(holder);
    const Entity& owner = world_[holder];
    const bool isLiving = owner.traits().character || owner.health;
    // A lid does not block access to equipment. The relaxation does not tell an entity's containers apart, so
    // it ignores the lid and the lock of any holder that has equipment.
    const bool hasEquipment = !!owner.containers().equipment;
    if (holder == player_) {
        return ways;
    }
    if (owner.traits().shop ? isLiving || !hasEquipment
        : owner.holder      ? permission != nullptr && !(*owner.holder.*permission)
                            : isLiving) {
        need(ways, {quantity(QuantityKind::accessAllowed, holder)});
    }
    if (owner.lock && !hasEquipment) {
        need(ways, {quantity(QuantityKind::unlocked, holder)});
    }
    if (owner.lid && !hasEquipment) {
        need(ways, {quantity(QuantityKind::open, holder)});
    }
    return ways;
}

void RelaxationBuilder::addStock(const Stack& stack, QuantityKind where, EntityId entity) {
    graph_.startWith(quantity(where, entity, stack.item), stack.count);
    ceilings_.allowData(stack.item, world_[stack.data]);
    if (world_[stack.item].maxCharges) {
        graph_.startWith(quantity(QuantityKind::charges, {}, stack.item), chargesOf(world_.toRecord(stack)));
    }
    if (world_[stack.item].wearsDown()) {
        graph_.startWith(batchesOfTool(stack.item), batchesOf(world_.toRecord(stack)));
    }
    if (world_[stack.item].entity && !stack.entity) {
        // Copies of this item are entities, but this stack has no entity yet. The entity is created when the
        // player takes the copy.
        graph_.imply(held(stack.item), quantity(QuantityKind::made, {}, stack.item));
    }
    if (world_[stack.data].orEmpty().sockets.empty()) {
        return;
    }
    // The player may get the gems that are socketed in this stack. So add a free action that gives the gems
    // once the player holds any copy of the stack's item. The action spends the counter `once`, which starts
    // at 1, so it can run only once.
    Alternatives ways = freeWay();
    need(ways, {held(stack.item)});
    const QuantityId once = graph_.fresh(QuantityKind::token);
    graph_.startWith(once, 1);
    need(ways, {once, 1, true});
    for (StackRecord gem : world_[stack.data]->sockets) {
        gem.count = stack.count;
        giveLoosely(ways, gem);
    }
    add(std::move(ways));
}

void RelaxationBuilder::addThing(EntityId entity) {
    const Entity& thing = world_[entity];
    for (const ContainerId container : thing.containers().all) {
        world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            addStock(stack, entity == player_ ? QuantityKind::held : QuantityKind::stored,
                     entity == player_ ? EntityId() : entity);
            if (entity == player_ && world_[container].isWorn()) {
                graph_.startWith(quantity(QuantityKind::worn, {}, stack.item), 1);
            } else if (world_[container].isWorn() && !world_[stack.item].hooks.empty()) {
                Alternatives when = freeWay();
                need(when, {quantity(QuantityKind::healthAltered, entity)});
                addWornHooks(stack.item, entity, {}, when);
            }
        });
    }
    if (const Stack lying = thing.asStack(); lying && !thing.heldIn) {
        addStock(lying, QuantityKind::lying, thing.at);
        Amount& largest = largestPile_[quantity(QuantityKind::lying, thing.at, lying.item)];
        largest = std::max<Amount>(largest, lying.count);
    }
    if ((thing.item || (thing.loot && mayTeleportOrSpawn_)) && !isWithin(world_, entity, player_)) {
        // If the entity is a copy of an item, the player can carry it away. The relaxation does not tell
        // copies apart, so the entity counts as moved once the player holds any copy of that item. If the
        // entity is a pile instead, only a hook can move it, and the pile's copies then count as held.
        Alternatives moving = freeWay();
        need(moving, {thing.item ? held(thing.item.item) : quantity(QuantityKind::moved, entity)});
        if (thing.item) {
            give(moving, quantity(QuantityKind::moved, entity));
        } else {
            giveLoosely(moving, world_.toRecord(*thing.loot));
        }
        addEndless(std::move(moving));
    }
    if (thing.item && mayTeleportOrSpawn_) {
        Alternatives fetching = freeWay();
        need(fetching, {quantity(QuantityKind::moved, entity)});
        giveLoosely(fetching, world_.toRecord(thing.item));
        addEndless(std::move(fetching));
    }
    if (!thing.profile && !thing.lid && !thing.health) {
        return;
    }
    addExits(entity);
    addLid(entity);
    addLife(entity);
    if (entity != player_) {
        for (const ItemId item : thing.traits().shop.orEmpty().endless) {
            addBuying(entity, item, {});
        }
    }
    for (const Hook hook : {Hook::take, Hook::drop, Hook::change, Hook::tick}) {
        if (!thing.traits().hasHook(hook)) {
            continue;
        }
        Alternatives ways = hook == Hook::tick || hook == Hook::change ? freeWay() : waysToReach(entity);
        if (hook == Hook::tick) {
            need(ways, {quantity(QuantityKind::waited)});
            add({{.gains = {{quantity(QuantityKind::waited)}}}});
        }
        runHook(ways, hook,
                {.self = entity,
                 .actor = player_,
                 .item = thing.storage ? ItemId() : thing.asStack().item,
                 .isEndless = true,
                 .ignoresAmounts = hook != Hook::tick});
        addEndless(std::move(ways));
    }
}

void RelaxationBuilder::addExits(EntityId place) {
    for (const auto& [name, exit] : world_[place].traits().place.orEmpty().exits) {
        const EntityId beyond = world_.findEntity(exit.to);
        Alternatives ways = beyond ? waysOf(Purpose::goes, {.entity = beyond, .exit = name}) : Alternatives();
        need(ways, {quantity(QuantityKind::at, place)});
        give(ways, quantity(QuantityKind::at, beyond));
        for (RelaxedAction& action : ways) {
            action.goesTo = quantity(QuantityKind::at, beyond);
        }
        const EntityId door = world_.findEntity(exit.door);
        // A door that is also an item or a pile can be picked up and used up, and then no longer blocks the
        // exit. So add a second way through the exit, which does not need the door to be open.
        if (door && (world_[door].item || world_[door].loot)) {
            Alternatives doorless = ways;
            need(doorless,
                 {world_[door].loot ? held(world_[door].loot->item) : quantity(QuantityKind::moved, door)});
            add(std::move(doorless));
        }
        if (door) {
            need(ways, {quantity(QuantityKind::unlocked, door)});
            need(ways, {quantity(QuantityKind::open, door)});
        }
        add(std::move(ways));
    }
}

void RelaxationBuilder::addLid(EntityId entity) {
    for (const Hook hook : {Hook::open, Hook::close}) {
        if (!world_[entity].lid || (hook == Hook::close && !world_[entity].traits().hasHook(hook))) {
            continue;
        }
        Alternatives ways = both(waysOf(Purpose::opens, {.entity = entity}), waysToReach(entity));
        need(ways, {quantity(hook == Hook::open ? QuantityKind::unlocked : QuantityKind::open, entity)});
        give(ways, quantity(QuantityKind::open, entity));
        runHook(ways, hook, {entity, player_});
        add(std::move(ways));
    }
}

void RelaxationBuilder::addLife(EntityId entity) {
    if (!world_[entity].health) {
        return;
    }
    if (entity == player_) {
        return addDeath(freeWay(), entity,
                        {.self = entity, .actor = entity, .isEndless = true, .ignoresAmounts = true});
    }
    Alternatives hit = both(waysOf(Purpose::hits, {.entity = entity}), waysToReach(entity));
    need(hit, {quantity(QuantityKind::alive, entity)});
    // `hit` stands for a hit that the entity survives, and `killing` for the hit that kills it. The entity's
    // `hit` hook runs after the damage and may test whether the entity is dead, so `killing` must make the
    // quantity `dead` true before the hook is modelled.
    Alternatives killing = hit;
    give(killing, quantity(QuantityKind::dead, entity));
    if (world_[entity].traits().hasHook(Hook::hit)) {
        for (Alternatives* ways : {&hit, &killing}) {
            runHook(*ways, Hook::hit, {.self = entity, .actor = player_, .spendsLater = true});
        }
        add(hit);
    }
    addDeath(std::move(killing), entity, {entity, player_});
}

void RelaxationBuilder::addDeath(Alternatives ways, EntityId victim, const RelaxedHookContext& context) {
    need(ways, {quantity(QuantityKind::alive, victim), 1, true});
    give(ways, quantity(QuantityKind::dead, victim));
    give(ways, quantity(QuantityKind::accessAllowed, victim));
    if (world_[victim].traits().drops) {
        giveDrops(ways, victim);
    }
    runHook(ways, Hook::death, context);
    if (context.isEndless) {
        addEndless(std::move(ways));
    } else {
        add(std::move(ways));
    }
}

void RelaxationBuilder::giveDrop(Alternatives& ways, EntityId victim, const StackRecord& stack) {
    const bool staysPut = !mayTeleportOrSpawn_ && !world_[victim].item && victim != player_;
    if (staysPut) {
        giveStack(ways, stack, QuantityKind::lying, world_[victim].at);
    } else {
        giveLoosely(ways, stack);
    }
    const QuantityId lying = quantity(QuantityKind::lying, world_[victim].at, stack.item);
    largestPile_[lying] = plenty;
    // The audit models an enemy that respawns by making the enemy drop `limits::count` (a million) copies.
    // Treat a drop of that size as unlimited.
    if (stack.count >= limits::count) {
        give(ways, staysPut ? lying : held(stack.item), plenty);
    }
}

void RelaxationBuilder::giveDrops(Alternatives& ways, EntityId victim) {
    // If many victims have the same long loot table, listing every drop in each victim's action would take
    // (entries * victims) gains. So the victims share one action that gives the drops, provided that the
    // table has more entries than this limit and that every roll of the table gives the same copies.
    constexpr std::size_t mostListedForEach = 64;
    const LootTableId table = world_[victim].traits().drops;
    if (victim == player_) {
        return forEachGift({.rolls = {{table}}},
                           [&](const StackRecord& stack) { giveDrop(ways, victim, stack); });
    }
    const auto [known, isNew] = sharedDrops_.try_emplace(table);
    if (isNew && world_.catalog()[table].entries.size() > mostListedForEach &&
        isCertain(world_.catalog(), table)) {
        known->second = graph_.fresh(QuantityKind::token);
    }
    const QuantityId token = known->second;
    if (token) {
        give(ways, token);
    }
    if (token && !isNew) {
        return;
    }
    SilentAct silent(world_);
    const Mark before = world_.mark();
    const std::vector<Stack> stacks = rollLoot(silent.act, victim, table);
    world_.rollBackTo(before);
    if (token) {
        return addSharedDrops(token, stacks);
    }
    for (const Stack& stack : stacks) {
        giveDrop(ways, victim, world_.toRecord(stack));
    }
}

void RelaxationBuilder::addSharedDrops(QuantityId token, std::span<const Stack> stacks) {
    Alternatives dropping = freeWay();
    need(dropping, {token, 1, true});
    for (const Stack& stack : stacks) {
        // The real piles lie where the victim died. The victims that share this action may be in different
        // places, so let the player pick the copies up in every place.
        const QuantityId lying = graph_.intern(QuantityKind::lying, {}, stack.item, anyPlace).first;
        dropping.front().gains.push_back({lying, stack.count >= limits::count ? plenty : stack.count});
        // The gain above covers only the copies themselves. If the copies also have data (such as gems),
        // charges, durability or an entity, `giveLoosely` adds those. It also gives the copies a second time,
        // as held, which is a safe over-approximation.
        if (const ItemDef& item = world_[stack.item];
            stack.data || item.maxCharges || item.wearsDown() || item.entity) {
            giveLoosely(dropping, world_.toRecord(stack));
        }
    }
    add(std::move(dropping));
}

void RelaxationBuilder::addRepeatedDrops(EntityId victim) {
    Alternatives ways = freeWay();
    need(ways, {quantity(QuantityKind::dead, victim)});
    need(ways, {quantity(QuantityKind::healthAltered, victim)});
    forEachGift({.rolls = {{world_[victim].traits().drops}}},
                [&](const StackRecord& stack) { giveDrop(ways, victim, stack); });
    addEndless(std::move(ways));
}

void RelaxationBuilder::forEachGift(const Exchange& exchange,
                                    const std::function<void(const StackRecord&)>& giveOne) {
    std::ranges::for_each(exchange.gives, giveOne);
    for (const auto& [table, times] : exchange.rolls) {
        const int most = static_cast<int>(world_.catalog()[table].size.copies) * times;
        forEachPossibleEntry(world_.catalog(), table, [&](const LootEntry& entry) {
            checkTime_();
            giveOne({entry.item, most, entry.data, {}, {}});
        });
    }
}

void RelaxationBuilder::addTaking(QuantityId stored) {
    const auto [kind, entity, item] =
        std::tuple(graph_[stored].kind, graph_[stored].entity, graph_[stored].item);
    Alternatives ways = waysOf(Purpose::fetches,
                               {.entity = kind == QuantityKind::stored ? entity : EntityId(), .item = item});
    Amount most = kind == QuantityKind::lying ? plenty : 1;
    if (kind == QuantityKind::lying) {
        if (graph_[stored].number != anyPlace) {
            need(ways, {quantity(QuantityKind::at, entity)});
        }
        // A copy of this item may serve as a door, which the player can reach from every place that has an
        // exit through the door. In that case, drop the need to be in the place where the copy lies.
        for (const auto& [door, place] : placesByDoor_) {
            if (world_[door].asStack().item == item) {
                ways = waysOf(Purpose::fetches, {.item = item});
            }
        }
        most = largestPile_.contains(stored) ? largestPile_[stored] : plenty;
    } else {
        ways = both(ways, waysInto(entity, &Holder::canTakeFrom));
        for (const ContainerId container : world_[entity].containers().all) {
            most = std::max<Amount>(most, world_.bulkIn(world_[container], item).maxStack);
        }
        if (world_[entity].traits().shop) {
            addBuying(entity, item, stored);
        }
    }
    need(ways, {stored, 1, true});
    give(ways, held(item));
    for (RelaxedAction& action : ways) {
        action.mostTimes = most;
    }
    add(std::move(ways));
}

void RelaxationBuilder::addPutting(EntityId holder, ItemId item) {
    const QuantityId stored = quantity(QuantityKind::stored, holder, item);
    if (!world_[holder].storage || !putInto_.insert(stored).second) {
        return;
    }
    Alternatives ways = both(waysOf(Purpose::putsAway, {.entity = holder, .item = item}),
                             waysInto(holder, &Holder::canPutInto));
    need(ways, {held(item), 1, true});
    give(ways, stored);
    for (RelaxedAction& action : ways) {
        action.mostTimes = plenty;
    }
    add(std::move(ways));
}

void RelaxationBuilder::addBlueprint(Alternatives making, const EntitySpec& blueprint, ItemId item) {
    if (blueprint.place || blueprint.shop) {
        giveAnything(making, "play can make a place or a shop");
    }
    const auto giveOne = [&](const StackRecord& stack) { giveLoosely(making, stack); };
    const Exchange contents = exchangeOfUnpacking(blueprint);
    forEachGift(contents, giveOne);
    if (contents.isOpenEnded) {
        giveAnything(making, "play can make a holder of an entity");
    }
    giveOne(blueprint.loot.value_or(StackRecord{
        .item = item ? ItemId() : blueprint.item, .data = blueprint.data, .entity = {}, .position = {}}));
    if (blueprint.drops) {
        forEachGift({.rolls = {{blueprint.drops}}}, giveOne);
    }
    Words tags = blueprint.tags;
    for (const Shared<ComponentDef>& component : blueprint.components) {
        tags.push_back(component->id);
        tags.insert(tags.end(), component->tags.begin(), component->tags.end());
    }
    for (const std::string& tag : tags) {
        give(making, named(QuantityKind::tagged, foldCase(tag)));
    }
    for (std::size_t index = 0; index < hookNames.size(); ++index) {
        const auto hook = static_cast<Hook>(index);
        if (hook != Hook::list && blueprint.hasHook(hook)) {
            Alternatives running = {{.cost = 0, .needs = making.front().needs}};
            runHook(running, stepsOf(blueprint, hook),
                    {.self = {},
                     .actor = hook == Hook::attach ? EntityId() : player_,
                     .isEndless = true,
                     .ignoresAmounts = true});
            addEndless(std::move(running));
        }
    }
    addEndless(std::move(making));
}

void RelaxationBuilder::countHits(Relaxation& relaxation) const {
    std::optional<double> damage;
    for (RelaxedAction& action : relaxation.actions) {
        if (!hasPurpose(action.move.kind, Purpose::hits)) {
            continue;
        }
        const Entity& victim = world_[action.move.entity];
        damage = damage ? damage : std::max(ceilings_.of("damage"), 1.0);
        // The action stands for the whole fight, so set its cost to the fewest hits that can kill the victim,
        // given the upper bound on the player's damage. The cost stays 1 if the victim might die sooner: a
        // hook, an expiring buff or a change of gear might lower the victim's health, or a hook might revive
        // the victim with less health.
        const QuantityId healthAltered = graph_.find(QuantityKind::healthAltered, action.move.entity);
        if (!victim.traits().hasHook(Hook::hit) &&
            !(victim.storage && (victim.holder || hooksTouchOthers_)) && !victim.timers &&
            !(healthAltered && relaxation[healthAltered].isReachable)) {
            action.cost =
                static_cast<int>(std::clamp(std::ceil(victim.health->current / *damage - 1e-3), 1.0, 1e5));
        }
    }
}

}  // namespace satchel::core
