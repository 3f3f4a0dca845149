#include <algorithm>

#include "audit/dead_ends/abstract_world.hpp"
#include "model/undoing.hpp"
#include "rules/ground.hpp"
#include "rules/health.hpp"
#include "rules/placement.hpp"
#include "rules/reach.hpp"
#include "rules/timers.hpp"
#include "worlds/silent_act.hpp"

namespace satchel::core {

void AbstractWorld::addToHoard(Hoard& hoard, const Stack& stack) const {
    hoard = applied(std::move(hoard), {{{stack.item, stack.data}, stack.count}});
}

bool AbstractWorld::isFreeToEmpty(ContainerId container, const Region& region) {
    const EntityId standpoint = standpointFor(world_, world_[container].owner);
    if (!std::ranges::binary_search(region, standpoint)) {
        return false;
    }
    for (ContainerId outer = container; outer && world_[outer].owner != player_;
         outer = world_[world_[outer].owner].heldIn) {
        if (hazards_.guards(world_, world_[outer].owner)) {
            return false;
        }
    }
    const Undoing undoing(world_);
    standAt(standpoint);
    return barrierTo(world_, player_, container, Sense::touch) == Code::none;
}

void AbstractWorld::tidyContainers(EntityId entity, const Region& region, Hoard& hoard) {
    SilentAct silent(world_);
    for (const ContainerId container : Order(world_[entity].containers().all)) {
        for (const int index : world_[container].filledSlots()) {
            const Stack stack = world_[container][index];
            const Tracked level = tracking_.of(stack.item);
            if (level == Tracked::exactly) {
                continue;
            }
            if (stack.entity && level == Tracked::byCount) {
                tracking_.track(stack.item, Tracked::exactly);
            } else if (level == Tracked::no && tracking_.needsRoomIn(entity)) {
                tracking_.track(stack.item);
            } else if (stack.entity) {
                vanish(silent.act, stack.entity);
            } else if (level == Tracked::no || entity == player_ || isFreeToEmpty(container, region)) {
                addToHoard(hoard, lift(silent.act, {container, index}, stack.count));
            }
        }
    }
}

void AbstractWorld::tidyLying(EntityId entity, const Region& region, Hoard& hoard) {
    SilentAct silent(world_);
    const Entity& thing = world_[entity];
    const Stack stack = thing.asStack();
    const Tracked level = tracking_.of(stack.item);
    const bool isInReach = std::ranges::binary_search(region, thing.at);
    if (level == Tracked::byCount && !thing.loot) {
        tracking_.track(stack.item, Tracked::exactly);
    } else if (level == Tracked::no || (level == Tracked::byCount && isInReach)) {
        addToHoard(hoard, stack);
        vanish(silent.act, entity);
    } else if (isInReach && thing.loot && (thing.isMade || isIgnored(entity)) &&
               !hazards_.prizes.contains(stack.item)) {
        // Where in the region a pile lies makes no difference, so all piles of one kind become one.
        const EntityId home = region.front();
        const EntityId first =
            world_.findIndexed(IndexKind::item, IndexKey::of(stack.item).at(home), [&](EntityId other) {
                const Entity& pile = world_[other];
                return other != entity && pile.isMade && pile.loot && pile.loot->mergesWith(stack) &&
                       pile.loot->count + stack.count <= limits::count;
            });
        if (first) {
            world_.update(first, [&](Entity& pile) { pile.loot->count += stack.count; });
            vanish(silent.act, entity);
        } else if (thing.at != home || !thing.isMade) {
            vanish(silent.act, entity);
            putOnGround(silent.act, stack, player_);
        }
    }
}

void AbstractWorld::resetWhatDoesNotLast(EntityId id) {
    const Entity& entity = world_[id];
    const Entity* real = id.index() < real_.entities.size() ? real_.entities[id.index()].get() : nullptr;
    const bool isOriginal = real != nullptr && real->id == entity.id;
    const bool relocks = isOriginal && isIgnored(id) && real->isLocked() && !entity.isLocked();
    const bool opens = entity.isClosed() && !entity.isLocked() && !relocks &&
                       !hazards_.mentions.lids.contains(id) &&
                       !(entity.isMade && hazards_.guards(world_, id));
    // The tables that hooks roll give the same every time, as far as the tracked items go.
    const bool hasRolled = isOriginal && entity.rolls != real->rolls;
    if (relocks || opens || hasRolled) {
        world_.update(id, [&](Entity& reset) {
            reset.lock = relocks ? real->lock : reset.lock;
            reset.lid = opens ? Lid{true} : reset.lid;
            reset.rolls = hasRolled ? real->rolls : reset.rolls;
        });
    }
    // The player can wait until every timer has run out.
    if (world_[id].timers && !hazards_.statsAreExact) {
        endBuffs(world_, id,
                 [](const std::string& /*stat*/, const Buff& buff) { return buff.until.has_value(); });
        world_.update(id, [](Entity& rested) { rested.setTimers({rested.timers.orEmpty().buffs, {}}); });
    }
}

/// Killing a plain entity only frees what it holds and drops, so the search need not try when to do it.
void AbstractWorld::killWhatIsInTheWay(const Region& region) {
    SilentAct silent(world_);
    for (const EntityId id : hazards_.canAlwaysFight ? world_.entitiesById() : std::vector<EntityId>()) {
        const Entity& entity = world_[id];
        if (id != player_ && entity.isAlive() && !isIgnored(id) && !entity.item && !entity.traits().shop &&
            !hazards_.mentions.named.contains(id) && !entity.isMade &&
            std::ranges::binary_search(region, entity.at)) {
            setHealth(silent.act, id, 0);
        }
    }
}

void AbstractWorld::withdrawSupply() {
    setSupply({});
    setWallets({}, false);
    // The change of the move has counted what the move put into the bag.
    Hoard counted;
    tidyContainers(player_, {}, counted);
    for (const EntityId id : world_.entitiesById()) {
        resetWhatDoesNotLast(id);
    }
}

void AbstractWorld::settle(Hoard& hoard) {
    const Region here = region();
    standAt(here.front());
    killWhatIsInTheWay(here);
    for (const EntityId id : world_.entitiesById()) {
        if (world_.exists(id)) {
            tidyContainers(id, here, hoard);
        }
        if (world_.exists(id) && id != player_ && !world_[id].heldIn && world_[id].asStack() &&
            !world_[id].traits().place) {
            tidyLying(id, here, hoard);
        }
    }
}

}  // namespace satchel::core
