#include "relaxation/relaxation_builder.hpp"

#include <algorithm>

#include "economy/economy.hpp"
#include "rules/reach.hpp"

namespace satchel::core {
namespace {

template <class Hooks>
bool teleports(const Hooks& hooks) {
    return std::ranges::any_of(hooks, [](const auto& hook) {
        return std::ranges::any_of(hook.second, [](const Parsed<Step>& step) {
            const Verb* verb = step.form->innermost().verb;
            return verb != nullptr && (verb->traits.effect == VerbEffect::teleports ||
                                       verb->traits.effect == VerbEffect::spawns);
        });
    });
}

}  // namespace

RelaxationBuilder::RelaxationBuilder(Session& session, EntityId player, SearchGoal goal,
                                     const std::function<void()>& checkTime)
    : session_(session),
      world_(session.world()),
      player_(player),
      goal_(goal),
      checkTime_(checkTime),
      graph_(world_.catalog().items.size()),
      ceilings_(world_, player),
      entities_(world_.entitiesById()),
      isExchangeAdded_(session.economy().exchanges().size()),
      canBeHeld_(world_.catalog().items.size()) {
    const Catalog& catalog = world_.catalog();
    mayTeleportOrSpawn_ =
        std::ranges::any_of(catalog.components,
                            [](const auto& component) { return teleports(component.second->hooks); }) ||
        std::ranges::any_of(catalog.items, [](const ItemDef& item) {
            return (!item.hooks.empty() && teleports(item.hooks)) ||
                   (item.entity && teleports(item.entity->hooks));
        });
    for (const EntityId id : entities_) {
        const Entity& entity = world_[id];
        mayTeleportOrSpawn_ = mayTeleportOrSpawn_ || teleports(entity.traits().hooks);
        const auto listIf = [&](bool isOne, std::vector<EntityId>& list) {
            if (isOne) {
                list.push_back(id);
            }
        };
        listIf(entity.traits().target || entity.lock, targets_);
        listIf(entity.traits().shop && id != player_, shops_);
        listIf(!entity.containers().worn.empty(), wearers_);
        listIf(entity.item && entity.storage, portableHolders_);
        for (const auto& [name, exit] : entity.traits().place.orEmpty().exits) {
            if (const EntityId door = world_.findEntity(exit.door)) {
                placesByDoor_.emplace(door, id);
            }
        }
    }
    // A new entity that can wear gear may come from a `spawn` step, or from an item whose copies are
    // entities. `mayTeleportOrSpawn_` covers the first case, because hooks that spawn entities set that flag
    // too.
    mayMakeWearers_ = mayTeleportOrSpawn_ || std::ranges::any_of(catalog.items, [](const ItemDef& item) {
                          return item.entity && (item.entity->equipment || !item.entity->sections.empty());
                      });
}

Amount RelaxationBuilder::startOf(QuantityKind kind, EntityId entity) const {
    switch (kind) {
        case QuantityKind::at:
            return placeOf(world_, player_) == entity ? 1 : 0;
        case QuantityKind::coins:
            return world_[entity].coins();
        case QuantityKind::alive:
            return world_[entity].isAlive() ? 1 : 0;
        case QuantityKind::unlocked:
            return world_[entity].isLocked() ? 0 : 1;
        case QuantityKind::open:
            return world_[entity].isClosed() ? 0 : 1;
        case QuantityKind::dead:
        case QuantityKind::accessAllowed:
            return world_[entity].isDead() ? 1 : 0;
        case QuantityKind::moved:
            return isWithin(world_, entity, player_) ? 1 : 0;
        default:
            return 0;
    }
}

QuantityId RelaxationBuilder::quantity(QuantityKind kind, EntityId entity, ItemId item) {
    const auto [id, isNew] = graph_.intern(kind, entity, item);
    if (isNew) {
        graph_.startWith(id, startOf(kind, entity));
    }
    return id;
}

QuantityId RelaxationBuilder::named(QuantityKind kind, const std::string& name) {
    QuantityId& id = named_[{kind, name}];
    if (!id) {
        id = graph_.fresh(kind);
        graph_.startWith(
            id, kind == QuantityKind::learned && contains(world_[player_].recipes.orEmpty(), name) ? 1 : 0);
    }
    return id;
}

QuantityId RelaxationBuilder::anyOf(std::span<const ItemId> items, QuantityKind kind, EntityId entity) {
    std::vector<QuantityId> members(items.size());
    std::ranges::transform(items, members.begin(), [&](ItemId item) { return quantity(kind, entity, item); });
    if (members.size() == 1) {
        return members.front();
    }
    QuantityId& sum = sums_[members];
    if (!sum) {
        sum = graph_.fresh(QuantityKind::anyOf);
        graph_[sum].members.reserve(members.size());
        for (const QuantityId member : members) {
            graph_.addMember(sum, member);
        }
    }
    return sum;
}

QuantityId RelaxationBuilder::heldWithTag(const std::string& tag) {
    QuantityId& sum = named_[{QuantityKind::anyOf, tag}];
    return sum = sum ? sum : anyOf(world_.catalog().itemsMatching({.tag = tag}));
}

RelaxationBuilder::Alternatives RelaxationBuilder::waysOf(Purpose purpose, Move move) const {
    move.kind = session_.language().moves().withPurpose(purpose);
    if (move.kind == nullptr) {
        return {};
    }
    return Alternatives{{.move = move}};
}

void RelaxationBuilder::need(RelaxedAction& action, Need wanted) {
    // The action's gains so far come earlier in the same player's step, so they count towards the new need.
    // For example, if a hook adds 2 coins and then takes 5, the action needs only 3 coins.
    for (Gain& gain : action.gains) {
        const Amount covered = gain.quantity == wanted.quantity ? std::min(gain.count, wanted.count) : 0;
        wanted.count -= covered;
        gain.count -= wanted.isSpent && gain.count < plenty ? covered : 0;
    }
    std::erase_if(action.gains, [](const Gain& gain) { return gain.count == 0; });
    const auto same = std::ranges::find_if(action.needs, [&](const Need& other) {
        return other.quantity == wanted.quantity && other.isSpent == wanted.isSpent;
    });
    if (same != action.needs.end()) {
        same->count = wanted.isSpent ? sumOf(same->count, wanted.count) : std::max(same->count, wanted.count);
    } else if (wanted.count > 0) {
        action.needs.push_back(wanted);
    }
}

void RelaxationBuilder::need(Alternatives& ways, Need wanted) {
    for (RelaxedAction& action : ways) {
        need(action, wanted);
    }
}

void RelaxationBuilder::give(Alternatives& ways, QuantityId quantity, Amount count) {
    for (RelaxedAction& action : ways) {
        const auto same = std::ranges::find(action.gains, quantity, &Gain::quantity);
        if (same != action.gains.end()) {
            same->count = sumOf(same->count, count);
        } else if (count > 0) {
            action.gains.push_back({quantity, count});
        }
    }
}

RelaxationBuilder::Alternatives RelaxationBuilder::both(const Alternatives& ways,
                                                        const Alternatives& others) {
    // If there would be too many combinations, ignore the needs of `others`. This is safe: fewer needs only
    // make the relaxed game easier, so it still allows everything that the real game does.
    constexpr std::size_t mostWays = 64;
    if (ways.size() > 1 && others.size() > 1 && ways.size() * others.size() > mostWays) {
        return ways;
    }
    Alternatives joined;
    for (const RelaxedAction& way : ways) {
        for (const RelaxedAction& other : others) {
            RelaxedAction& action = joined.emplace_back(way);
            for (const Need& wanted : other.needs) {
                need(action, wanted);
            }
        }
    }
    return joined;
}

RelaxationBuilder::Alternatives RelaxationBuilder::either(Alternatives ways, const Alternatives& others) {
    ways.insert(ways.end(), others.begin(), others.end());
    return ways;
}

void RelaxationBuilder::giveStack(Alternatives& ways, const StackRecord& stack, QuantityKind where,
                                  EntityId entity) {
    if (!stack.item || world_[stack.item].retired) {
        return;
    }
    give(ways, quantity(where, entity, stack.item), stack.count);
    ceilings_.allowData(stack.item, stack.data);
    if (world_[stack.item].maxCharges) {
        give(ways, quantity(QuantityKind::charges, {}, stack.item), chargesOf(stack));
    }
    if (world_[stack.item].wearsDown()) {
        give(ways, batchesOfTool(stack.item), batchesOf(stack));
    }
    if (world_[stack.item].entity) {
        give(ways, quantity(QuantityKind::made, {}, stack.item));
    }
    for (StackRecord gem : stack.data.orEmpty().sockets) {
        gem.count = stack.count;
        giveLoosely(ways, gem);
    }
}

Amount RelaxationBuilder::chargesOf(const StackRecord& stack) const {
    return productOf(stack.data.orEmpty().charges.value_or(*world_[stack.item].maxCharges), stack.count);
}

Amount RelaxationBuilder::batchesOf(const StackRecord& tools) const {
    return productOf(static_cast<Amount>(world_[tools.item].mostBatchesOf(tools.data.orEmpty())),
                     tools.count);
}

void RelaxationBuilder::giveLoosely(Alternatives& ways, const StackRecord& stack) {
    giveStack(ways, stack);
    if (stack.item) {
        graph_[held(stack.item)].mayTakeNoRoom = true;
    }
}

void RelaxationBuilder::giveAnything(Alternatives& ways, const std::string& cause) {
    give(ways, unknowns_.emplace_back(graph_.fresh(QuantityKind::stepHasRun), cause).first);
    give(ways, quantity(QuantityKind::anything));
}

void RelaxationBuilder::add(Alternatives ways) {
    checkTime_();
    for (RelaxedAction& action : ways) {
        graph_.add(std::move(action));
    }
}

void RelaxationBuilder::addEndless(Alternatives ways) {
    for (RelaxedAction& action : ways) {
        action.cost = 0;
        for (Need& wanted : action.needs) {
            wanted.isSpent = false;
        }
        for (Gain& gain : action.gains) {
            gain.count = plenty;
            graph_[gain.quantity].mayTakeNoRoom = true;
        }
    }
    add(std::move(ways));
}

void RelaxationBuilder::follow(QuantityId reached) {
    const auto [kind, item] = std::pair(graph_[reached].kind, graph_[reached].item);
    if (kind == QuantityKind::held) {
        addItem(item);
    } else if (kind == QuantityKind::stored || kind == QuantityKind::lying) {
        addTaking(reached);
    } else if (kind == QuantityKind::worn) {
        ceilings_.allowWearing(item);
    } else if (const EntityId entity = graph_[reached].entity;
               kind == QuantityKind::healthAltered && entity != player_ && world_[entity].traits().drops) {
        addRepeatedDrops(entity);
    } else if (kind == QuantityKind::made) {
        Alternatives making = freeWay();
        need(making, {reached});
        addBlueprint(making, *world_[item].entity, item);
    }
}

bool RelaxationBuilder::openGates() {
    for (const auto& [fact, stat, amount] : raises_) {
        if (graph_[fact].isReachable) {
            ceilings_.allowRaising(stat, amount);
        }
    }
    bool hasOpened = false;
    std::optional<std::pair<std::string, double>> last;
    for (const auto& [least, gate] : gates_) {
        if (graph_[gate].start == 0) {
            checkTime_();
            last =
                last && last->first == least.first ? last : std::pair(least.first, ceilings_.of(least.first));
            graph_.startWith(gate, last->second >= least.second ? 1 : 0);
            hasOpened = hasOpened || graph_[gate].start > 0;
        }
    }
    return hasOpened;
}

void RelaxationBuilder::requireGearForTheGoal(Relaxation& relaxation) const {
    for (RelaxedAction& action : relaxation.actions) {
        if (std::ranges::count(action.gains, relaxation.goal, &Gain::quantity) == 0) {
            continue;
        }
        for (const auto& [demand, gate] : gates_) {
            if (std::ranges::count(action.needs, gate, &Need::quantity) == 0) {
                continue;
            }
            checkTime_();
            for (const ItemId item : ceilings_.gearNeededFor(demand.first, demand.second)) {
                const QuantityId worn = graph_.find(QuantityKind::worn, {}, item);
                if (std::ranges::count(action.needs, worn, &Need::quantity) == 0) {
                    action.needs.push_back({worn});
                }
            }
        }
    }
}

Relaxation RelaxationBuilder::run() {
    const QuantityId reached = quantity(QuantityKind::goal);
    if (!session_.economy().isComplete() || world_[player_].heldIn || world_[player_].item) {
        Alternatives ways = freeWay();
        giveAnything(ways, session_.economy().isComplete() ? "the player can be carried"
                                                           : "a verb does not say what it does");
        add(ways);
    }
    for (const EntityId entity : entities_) {
        addThing(entity);
    }
    addGoal(reached);
    addExchanges({});
    // Create the quantity that says that the player is in the starting place, even if no action needs it.
    quantity(QuantityKind::at, placeOf(world_, player_));
    for (bool hasGrown = true; hasGrown;) {
        addChainedHooks();
        linkFields();
        const std::vector<QuantityId> fresh = graph_.spread();
        std::vector<ItemId> items;
        for (const QuantityId id : fresh) {
            follow(id);
            if (graph_[id].kind == QuantityKind::held) {
                items.push_back(graph_[id].item);
            }
        }
        if (!items.empty()) {
            addExchanges(items);
        }
        hasGrown = !fresh.empty() || openGates();
    }
    Relaxation relaxation = graph_.take();
    relaxation.goal = reached;
    relaxation.disturbsTheBag = disturbsTheBag_;
    relaxation.variedItems = ceilings_.data();
    relaxation.leastDamage = ceilings_.leastDamage();
    const auto unknown = std::ranges::find_if(
        unknowns_, [&](const auto& entry) { return relaxation[entry.first].isReachable; });
    relaxation.unknown = unknown != unknowns_.end() ? unknown->second : "";
    requireGearForTheGoal(relaxation);
    countHits(relaxation);
    return relaxation;
}

Relaxation relax(Session& session, EntityId actor, SearchGoal goal, const std::function<void()>& checkTime) {
    return RelaxationBuilder(session, actor, goal, checkTime).run();
}

}  // namespace satchel::core
