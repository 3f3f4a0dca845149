#pragma once

#include <vector>
#include "model/world.hpp"

namespace satchel::core {

// How worn items bear on each other: requirements, blocked slots and sets.

/// Worn slots that give nothing, and count for no set. They are in the order of forEachWornSlot.
using IdleSlots = std::vector<SlotRef>;

inline bool hasRequirements(const World& world, const Stack& stack) {
    return world[stack.item].equip && !world[stack.item].equip->requirements.empty();
}

bool meetsRequirements(const World& world, EntityId wearer, const Stack& stack, const IdleSlots& idle);

/// Those whose requirements fail. Items become active in rounds, each on the strength of the rounds before,
/// so the order of dressing does not matter. `leftOut` stay idle, and are in the result.
IdleSlots idleSlotsOf(const World& world, EntityId wearer, const IdleSlots& leftOut = {});

/// The filled slots that this stack would block from there, and those whose items block that slot. The stack
/// may be empty.
std::vector<SlotRef> rivalsOf(const World& world, const Stack& stack, SlotRef slot);

struct WornSet {
    SetId set;
    /// The different items of it that are worn and at work.
    int pieces = 0;
};

/// By id.
std::vector<WornSet> setsWornBy(const World& world, EntityId wearer, const IdleSlots& idle);

/// Calls `visit(set, bonus)` for each that applies, in a fixed order.
template <class Visit>
void forEachSetBonus(const World& world, EntityId wearer, const IdleSlots& idle, Visit visit) {
    if (world.catalog().sets.empty()) {
        return;
    }
    for (const WornSet& worn : setsWornBy(world, wearer, idle)) {
        const ItemSet& set = world.catalog()[worn.set];
        for (auto bonus = set.bonuses.begin(); bonus != set.bonuses.upper_bound(worn.pieces); ++bonus) {
            visit(set, bonus->second);
        }
    }
}

}  // namespace satchel::core
