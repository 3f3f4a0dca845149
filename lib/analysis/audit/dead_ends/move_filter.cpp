#include "audit/dead_ends/move_filter.hpp"

#include <algorithm>

#include "rules/reach.hpp"
#include "solver/relevance_filter.hpp"

namespace satchel::core {

bool MoveFilter::isFirstOpenHolder(EntityId holder) const {
    const EntityId player = hazards_.facts.actor;
    const IndexKey here = IndexKey::of(world_[player].at);
    const EntityId first = world_.findIndexed(IndexKind::holders, here, [&](EntityId id) {
        const Order& pickup = world_[id].containers().pickup;
        return id != player && !pickup.empty() && world_[pickup.front()].rules->isUsual() &&
               world_[pickup.front()].stackCount() < world_[pickup.front()].size() &&
               world_[id].holder.value_or(Holder{}).canPutInto && !hazards_.guards(world_, id) &&
               barrierTo(world_, player, pickup.front(), Sense::touch) == Code::none;
    });
    return !first || first == holder;
}

bool MoveFilter::puttingMayMatter(ItemId item, EntityId holder) const {
    const Tracked level = tracking_.of(item);
    if (level == Tracked::no) {
        return tracking_.needsRoomIn(holder);
    }
    if (hazards_.guards(world_, holder) || tracking_.needsRoomIn(holder)) {
        return true;
    }
    return level == Tracked::exactly && (hazards_.mentions.named.contains(holder) || world_[holder].item ||
                                         (abstract_.isWorthStashing(item) && isFirstOpenHolder(holder)));
}

bool MoveFilter::arrangingMayMatter(const Move& move, ItemId item) const {
    if (!item || tracking_.of(item) == Tracked::no) {
        return false;
    }
    const EntityId from = world_[move.stack.container].owner;
    const EntityId to = move.host.container ? world_[move.host.container].owner : move.entity;
    if (to && to != from) {
        // Between a plain bag and another holder, `take` and `put` do the same.
        return to != hazards_.facts.actor && world_[to].containers().all.size() > 1 &&
               puttingMayMatter(item, to);
    }
    // Only the size of a stack that is worn or changed as a whole can matter.
    const ItemDef& definition = world_[item];
    return tracking_.of(item) == Tracked::exactly && definition.maxStack > 1 &&
           !abstract_.isSupply(move.host.container) &&
           (definition.equip || definition.maxCharges || definition.sockets || !definition.standIn.empty());
}

bool MoveFilter::usingMayMatter(ItemId id, EntityId target) const {
    const ItemDef& item = world_[id];
    const bool leavesSomethingTracked = item.remainder && tracking_.of(item.remainder) != Tracked::no;
    if (tracking_.of(id) != Tracked::no || leavesSomethingTracked || item.hooks.contains(ItemHook::use)) {
        return true;
    }
    if (target && target != hazards_.facts.actor && !abstract_.isIgnored(target)) {
        return true;
    }
    return hazards_.mayWeaken(world_, id) ||
           std::ranges::any_of(item.use.orEmpty().effects,
                               [](const Effect& effect) { return effect.type == Effect::Type::coins; });
}

bool MoveFilter::mayMatter(const Move& move, const Region& region) const {
    const ItemId item = itemOf(world_, move);
    const Tracked level = item ? tracking_.of(item) : Tracked::no;
    if (move.count > 0 && level != Tracked::exactly) {
        // The search tries greater counts by itself.
        return false;
    }
    switch (move.kind->purpose) {
        case Purpose::goes: {
            const Exit* exit = findExit(world_, world_[hazards_.facts.actor].at, foldCase(move.exit));
            return exit == nullptr || !std::ranges::binary_search(region, world_.findEntity(exit->to));
        }
        case Purpose::opens:
            return hazards_.mentions.lids.contains(move.entity) ||
                   (world_[move.entity].isMade && hazards_.guards(world_, move.entity));
        case Purpose::hits:
            return !abstract_.isIgnored(move.entity);
        case Purpose::followsARecipe:
            return hazards_.craftable.contains(move.recipe);
        case Purpose::putsAway:
            return puttingMayMatter(item, move.entity);
        case Purpose::arranges:
            return arrangingMayMatter(move, item);
        case Purpose::hasEffects:
            return usingMayMatter(item, move.entity);
        case Purpose::setsDown:
            return level == Tracked::exactly;
        case Purpose::wears:
            return level == Tracked::exactly && hazards_.wearingMatters(world_, item);
        case Purpose::altersGear:
            return level == Tracked::exactly || (level == Tracked::byCount && !move.host.container) ||
                   (!item && hazards_.statsAreExact);
        case Purpose::teaches:
        case Purpose::fetches:
            return level != Tracked::no;
        default:
            return true;
    }
}

}  // namespace satchel::core
