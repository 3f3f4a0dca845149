#include "audit/dead_ends/abstract_world.hpp"

#include <algorithm>

#include "economy/odds.hpp"
#include "model/undoing.hpp"
#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "rules/stowing.hpp"
#include "solver/bag_room.hpp"
#include "worlds/silent_act.hpp"

namespace satchel::core {

namespace {

/// Returns the catalog with only those clauses of requirements that read the scenery, and with nothing to
/// learn.
Shared<Catalog> lenientCopyOf(const Shared<Catalog>& real) {
    const auto isStrict = [](const Recipe& recipe) { return recipe.mustLearn || recipe.requirement; };
    if (std::ranges::none_of(real->recipes, isStrict)) {
        return real;
    }
    Catalog catalog = *real;
    for (Recipe& recipe : catalog.recipes) {
        recipe.mustLearn = false;
        Condition lenient = recipe.requirement ? *recipe.requirement->form : Condition{{{}}, ""};
        for (std::vector<Clause>& clauses : lenient.alternatives) {
            std::erase_if(clauses, [](const Clause& clause) {
                using Kind = Clause::Kind;
                return !contains(std::array{Kind::at, Kind::near, Kind::dead, Kind::pointer}, clause.kind);
            });
        }
        if (std::ranges::any_of(lenient.alternatives, [](const auto& clauses) { return clauses.empty(); })) {
            recipe.requirement.reset();
        } else {
            recipe.requirement->form = std::make_shared<const Condition>(std::move(lenient));
        }
    }
    return Shared(std::move(catalog));
}

}  // namespace

AbstractWorld::AbstractWorld(const Session& played, const Hazards& hazards, Tracking& tracking)
    : session_(played.independentCopy()),
      world_(session_.world()),
      player_(session_.player()),
      hazards_(hazards),
      tracking_(tracking),
      real_(world_.state()),
      realCatalog_(world_.sharedCatalog()),
      lenientCatalog_(lenientCopyOf(realCatalog_)),
      obstacle_(hazards.obstacle) {
    forEachClause(*session_.settings().goal->form, [&](const Clause& clause) {
        goalReadsThePlace_ =
            goalReadsThePlace_ || clause.kind == Clause::Kind::at || clause.kind == Clause::Kind::near;
    });
    for (const EntityId id : world_.entitiesById()) {
        if (world_[id].wallet && !world_[id].item && tracking.ofWallet(id) != Tracked::exactly) {
            wallets_.push_back(id);
            if (tracking.ofWallet(id) == Tracked::byCount && world_[id].wallet->coins > 0) {
                hoardAtStart_[{.owner = id}] = world_[id].wallet->coins;
            }
        }
    }
    chooseWhatToIgnore();
    makeBagsRoomy(world_, player_);
    addSupplyContainer();
    world_.extendCatalog(lenientCatalog_);
    tidyContainers(player_, {}, hoardAtStart_);
    withdrawSupply();
    settle(hoardAtStart_);
}

bool AbstractWorld::isWorthStashing(ItemId item) const {
    const ItemDef& definition = world_[item];
    const bool isUsable =
        definition.use || !definition.hooks.empty() || !definition.tags.empty() || definition.price;
    return tracking_.of(item) == Tracked::exactly && !hazards_.prizes.contains(item) &&
           (definition.quest ||
            (isUsable && hazards_.facts.named.contains(item) && hazards_.mentions.readsCopiesInHooks));
}

bool AbstractWorld::isPlain(EntityId place, const Region& region) const {
    if (!place) {
        return false;
    }
    std::vector<EntityId> things = {place};
    for (const EntityId thing : world_.indexedById(IndexKind::place, IndexKey::of(place))) {
        if (thing != player_) {
            things.push_back(thing);
            listEntitiesWithin(world_, thing, things);
        }
    }
    const auto staysInside = [&](const auto& exit) {
        return exit.second.door.empty() &&
               std::ranges::binary_search(region, world_.findEntity(exit.second.to));
    };
    return std::ranges::all_of(things, [&](EntityId thing) { return isIgnored(thing); }) &&
           std::ranges::all_of(world_[place].traits().place.orEmpty().exits, staysInside);
}

void AbstractWorld::chooseWhatToIgnore() {
    const bool mayStash =
        std::ranges::any_of(hazards_.obtainable, [&](ItemId item) { return isWorthStashing(item); });
    std::map<LootTableId, bool> givesTracked = {{LootTableId(), false}};
    for (const EntityId id : world_.entitiesById()) {
        const Entity& entity = world_[id];
        const auto [table, isNew] = givesTracked.try_emplace(entity.traits().drops);
        if (isNew) {
            forEachPossibleEntry(world_.catalog(), table->first,
                                 [&, &gives = table->second](const LootEntry& entry) {
                                     gives = gives || tracking_.of(entry.item) != Tracked::no;
                                 });
        }
        std::vector<EntityId> holders = {id};
        listEntitiesWithin(world_, id, holders);
        const bool holdsTracked = std::ranges::any_of(holders, [&](EntityId holder) {
            return std::ranges::any_of(world_[holder].containers().all, [&](ContainerId container) {
                return std::ranges::any_of(world_[container].slots(), [&](const Stack& stack) {
                    return stack && tracking_.of(stack.item) != Tracked::no;
                });
            });
        });
        const bool matters = table->second || holdsTracked || hazards_.mentions.named.contains(id) ||
                             hazards_.doors.contains(id) || hazards_.guards(world_, id) ||
                             tracking_.follows(id) || entity.traits().shop || (mayStash && entity.storage);
        if (const Stack lying = entity.asStack();
            lying && (matters || entity.lock || entity.traits().target)) {
            tracking_.track(lying.item, Tracked::exactly);
        } else if (!matters && id != player_) {
            ignored_.insert(id);
        }
    }
    for (const EntityId id : ignored_) {
        if (world_[id].traits().drops) {
            world_.update(id, [](Entity& victim) { victim.profile.edit().drops = {}; });
        }
    }
}

void AbstractWorld::addSupplyContainer() {
    supply_ = world_.create(Container(player_, "(supply)", Layout::bag, supplyRules_, 0));
    world_.update(player_, [&](Entity& player) {
        Storage& storage = player.storage.edit();
        storage.all.insert(storage.all.begin() + std::ssize(storage.carried), supply_);
        storage.carried.push_back(supply_);
        storage.craft.push_back(supply_);
        // A hook's `from $actor` and `in $actor` mean these containers.
        storage.pickup.push_back(supply_);
    });
}

void AbstractWorld::standAt(EntityId place) {
    if (world_[player_].at != place && !world_[player_].heldIn) {
        world_.update(player_, [&](Entity& player) { player.at = place; });
    }
}

Region AbstractWorld::region() {
    const EntityId start = world_[player_].at;
    const Undoing undoing(world_);
    // First find every place that can be reached, and then those from which there is a way back.
    std::multimap<EntityId, EntityId> entrances;
    std::set<EntityId> reached = {start};
    for (std::vector<EntityId> open = {start}; start && !open.empty();) {
        const EntityId place = open.back();
        open.pop_back();
        if (goalReadsThePlace_ && place != start) {
            standAt(place);
            if (session_.isGoalReached()) {
                continue;
            }
        }
        for (const auto& [name, exit] : world_[place].traits().place.orEmpty().exits) {
            const EntityId beyond = world_.findEntity(exit.to);
            const EntityId door = world_.findEntity(exit.door);
            if (beyond && world_[beyond].traits().place &&
                !(door && (world_[door].isLocked() || world_[door].isClosed()))) {
                entrances.emplace(beyond, place);
                if (reached.insert(beyond).second) {
                    open.push_back(beyond);
                }
            }
        }
    }
    Region region = {start};
    reached.erase(start);
    for (std::size_t next = 0; next < region.size(); ++next) {
        for (auto [entrance, end] = entrances.equal_range(region[next]); entrance != end; ++entrance) {
            if (reached.erase(entrance->second) > 0) {
                region.push_back(entrance->second);
            }
        }
    }
    std::ranges::sort(region);
    return region;
}

void AbstractWorld::setWallets(const Hoard& hoard, bool isSupplied) {
    constexpr std::int64_t plentyOfCoins = limits::exactWhole / 4;
    for (const EntityId owner : wallets_) {
        if (!world_.exists(owner) || !world_[owner].wallet) {
            continue;
        }
        const bool hasPlenty =
            isSupplied && (tracking_.ofWallet(owner) == Tracked::no || tracking_.mayHaveSurplus({}, owner));
        const Wallet wallet{std::max(amountOf(hoard, {.owner = owner}), hasPlenty ? plentyOfCoins : 0),
                            isSupplied ? Wallet().max : real_.entities[owner.index()]->wallet->max};
        if (world_[owner].wallet->coins != wallet.coins || world_[owner].wallet->max != wallet.max) {
            world_.update(owner, [&](Entity& entity) { entity.wallet = wallet; });
        }
    }
}

void AbstractWorld::setSupply(std::span<const Stack> stacks) {
    if (stacks.empty() && world_[supply_].size() == 0) {
        return;
    }
    Container supply(player_, world_[supply_].name, Layout::bag, supplyRules_,
                     static_cast<int>(stacks.size()));
    for (int index = 0; const Stack& stack : stacks) {
        supply.write(index++, stack, {});
        supply.addWeight(TotalWeight{world_[stack.item].weight} * stack.count);
    }
    world_.replace(supply_, Shared(std::move(supply)));
}

void AbstractWorld::supply(const Hoard& hoard, Supplied untracked) {
    Hoard supplied = hoard;
    for (const ItemId item : hazards_.obtainable) {
        const bool isWanted = untracked == Supplied::all || world_[item].use || !world_[item].hooks.empty();
        if ((tracking_.of(item) == Tracked::no && isWanted) || tracking_.mayHaveSurplus(item, {})) {
            supplied[{item}] = limits::count;
        }
    }
    std::vector<Stack> stacks;
    for (const auto& [asset, amount] : supplied) {
        const Stack all{
            asset.item, static_cast<int>(std::min<std::int64_t>(amount, limits::count)), asset.data, {}};
        // One stack holds all the copies, whatever `maxStack` says. A step that changes a stack's data must
        // find a single copy first.
        const int first = asset.item && world_[asset.item].maxStack == 1 ? 1 : all.count;
        for (const int count : {first, all.count - first}) {
            if (asset.item && count > 0) {
                stacks.push_back(all.withCount(count));
            }
        }
    }
    setSupply(stacks);
    setWallets(hoard, true);
}

AbstractChange AbstractWorld::changeSince(Mark start) const {
    AbstractChange change;
    std::set<std::pair<ContainerId, int>> slots;
    std::set<EntityId> entities;
    const auto noteSlot = [&](const SlotEdit& edit) {
        const ContainerId id = edit.slot.container;
        const bool isStill = world_.exists(edit.slot);
        const bool isOwn = isStill && world_[id].owner == player_;
        for (const auto& [stack, sign] :
             {std::pair(edit.stack, -1), {isStill ? world_[edit.slot] : Stack{}, 1}}) {
            const Tracked level = stack ? tracking_.of(stack.item) : Tracked::no;
            if (stack && isOwn && level != Tracked::exactly) {
                change.amounts[{stack.item, stack.data}] += std::int64_t{sign} * stack.count;
            } else if (!isStill || level != Tracked::no || tracking_.needsRoomIn(world_[id].owner)) {
                change.mayTouchScenery = true;
            }
        }
    };
    for (const Edit& edit : world_.editsSince(start)) {
        if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
            if (slots.emplace(slot->slot.container, slot->slot.index).second) {
                noteSlot(*slot);
            }
        } else if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
            const EntityId id = entity->entity;
            const bool isCounted = entity->record && entity->record->wallet && world_.exists(id) &&
                                   world_[id].wallet && contains(wallets_, id);
            if (isCounted && entities.insert(id).second) {
                change.amounts[{.owner = id}] = world_[id].wallet->coins - entity->record->wallet->coins;
            }
            change.mayTouchScenery = change.mayTouchScenery || !isCounted;
        }
    }
    std::erase_if(change.amounts, [](const auto& entry) { return entry.second == 0; });
    return change;
}

Hoard AbstractWorld::applied(Hoard hoard, const Hoard& amounts) const {
    for (const auto& [asset, change] : amounts) {
        if ((asset.item ? tracking_.of(asset.item) : tracking_.ofWallet(asset.owner)) != Tracked::byCount) {
            continue;
        }
        const std::int64_t before = amountOf(hoard, asset);
        const bool mayBeUnlimited = hazards_.unlimited.contains(asset.item);
        const std::int64_t after =
            mayBeUnlimited && std::max(before, change) >= limits::count ? limits::count : before + change;
        if (after > 0) {
            hoard[asset] = after;
        } else {
            hoard.erase(asset);
        }
    }
    return hoard;
}

bool AbstractWorld::isAtGoal(const Hoard& hoard) {
    const Undoing undoing(world_);
    setSupply({});
    setWallets(hoard, false);
    return session_.isGoalReached();
}

void AbstractWorld::restoreTheRealBag(std::vector<Stack>& carried) {
    SilentAct silent(world_);
    const Entity& real = *real_.entities[player_.index()];
    for (const ContainerId id : real.containers().carried) {
        for (const int index : world_[id].filledSlots()) {
            carried.push_back(lift(silent.act, {id, index}, world_[id][index].count));
        }
        const Container& narrow = *real_.containers[id.index()];
        Container empty(player_, narrow.name, narrow.layout, narrow.rules, narrow.size(),
                        narrow.grid().size());
        empty.hasSelection = narrow.hasSelection;
        world_.replace(id, Shared(std::move(empty)));
    }
    world_.replace(supply_, {});
    world_.update(player_, [&](Entity& player) {
        player.storage = real.storage;
        player.profile = real.profile;
    });
}

void AbstractWorld::withConcreteState(const Hoard& hoard, const std::function<void()>& use) {
    const Undoing undoing(world_);
    SilentAct silent(world_);
    std::vector<Stack> stacks;
    restoreTheRealBag(stacks);
    setWallets(hoard, false);
    const std::size_t carriedCount = stacks.size();
    for (const auto& [asset, amount] : hoard) {
        for (std::int64_t left = asset.item ? amount : 0; left > 0; left -= limits::count) {
            stacks.push_back(
                {asset.item, static_cast<int>(std::min<std::int64_t>(left, limits::count)), asset.data, {}});
        }
    }
    const Order pickup = world_[player_].containers().pickup;
    for (const Stack& stack : stacks) {
        if (world_[stack.item].quest && stow(silent.act, stack, Containers(pickup)).count < stack.count) {
            giveUp("the quest items, which cannot be dropped, may fill the bag");
        }
    }
    // The player can bring everything else to one spot, provided that one copy at a time fits into the bag.
    const auto requireRoomFor = [&](const Stack& stack) {
        const Undoing trial(world_);
        if (!world_[stack.item].quest &&
            stow(silent.act, stack.withCount(1), Containers(pickup)).count == 0) {
            giveUp(formatted("{} may not fit into the bag", world_[stack.item].id));
        }
    };
    std::ranges::for_each(stacks, requireRoomFor);
    for (const EntityId pile : world_.indexedById(IndexKind::place, IndexKey::of(world_[player_].at))) {
        if (world_[pile].loot && world_[pile].isMade && !hazards_.prizes.contains(world_[pile].loot->item)) {
            requireRoomFor(*world_[pile].loot);
        }
    }
    for (std::size_t index = 0; index < stacks.size(); ++index) {
        const Stack& stack = stacks[index];
        const int kept = world_[stack.item].quest ? stack.count
                         : index < carriedCount   ? stow(silent.act, stack, Containers(pickup)).count
                                                  : 0;
        if (kept < stack.count) {
            putOnGround(silent.act, stack.withCount(stack.count - kept), player_);
        }
    }
    world_.extendCatalog(realCatalog_);
    use();
    world_.extendCatalog(lenientCatalog_);
}

}  // namespace satchel::core
