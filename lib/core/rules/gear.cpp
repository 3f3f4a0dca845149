#include "rules/gear.hpp"

#include <algorithm>
#include <utility>
#include "rules/stats.hpp"

namespace satchel::core {

bool meetsRequirements(const World& world, EntityId wearer, const Stack& stack, const IdleSlots& idle) {
    return std::ranges::all_of(world[stack.item].equip->requirements, [&](const auto& requirement) {
        return statWithout(world, wearer, requirement.first, idle) >= requirement.second;
    });
}

std::vector<SlotRef> rivalsOf(const World& world, const Stack& stack, SlotRef slot) {
    if (!world.catalog().hasBlockingGear()) {
        return {};
    }
    const auto blocks = [&](const Stack& blocker, SlotRef other) {
        const Words& blocked = world[blocker.item].equip.orEmpty().blocks;
        const Container& container = world[other.container];
        return !blocked.empty() && container.isEquipment() &&
               Wearable::anyFits(blocked, container.slotName(other.index));
    };
    std::vector<SlotRef> rivals;
    forEachWornSlot(world, world[slot.container].owner, [&](SlotRef other) {
        if (other != slot && ((stack && blocks(stack, other)) || blocks(world[other], slot))) {
            rivals.push_back(other);
        }
    });
    return rivals;
}

std::vector<WornSet> setsWornBy(const World& world, EntityId wearer, const IdleSlots& idle) {
    std::vector<std::pair<SetId, ItemId>> pieces;
    forEachActiveSlot(world, wearer, idle, [&](SlotRef slot) {
        const ItemDef& item = world[world[slot].item];
        if (!item.sets.empty() && !isBroken(world, world[slot])) {
            for (const SetId set : item.sets) {
                pieces.emplace_back(set, world[slot].item);
            }
        }
    });
    std::ranges::sort(pieces);
    pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
    std::vector<WornSet> worn;
    for (const auto& [set, item] : pieces) {
        ++(worn.empty() || worn.back().set != set ? worn.emplace_back(WornSet{set}) : worn.back()).pieces;
    }
    return worn;
}

}  // namespace satchel::core
