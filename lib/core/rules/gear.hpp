#pragma once

#include <vector>
#include "model/world.hpp"

namespace satchel::core {

// How worn items affect each other: requirements, blocked slots and sets.

/// Worn slots whose items give no modifiers and count towards no set, in the order of forEachWornSlot.
using IdleSlots = std::vector<SlotRef>;

inline bool hasRequirements(const World& world, const Stack& stack) {
    return world[stack.item].equip && !world[stack.item].equip->requirements.empty();
}

bool meetsRequirements(const World& world, EntityId wearer, const Stack& stack, const IdleSlots& idle);

/// The worn slots whose items' requirements are not met. This is a fixed-point iteration: each round
/// activates items using the stats from earlier rounds, so the order of equipping does not matter. The slots
/// in `leftOut` stay idle, and are part of the result.
IdleSlots idleSlotsOf(const World& world, EntityId wearer, const IdleSlots& leftOut = {});

/// The filled slots that `stack` would block if it were worn in `slot`, and the slots whose items block
/// `slot`. The stack may be empty.
std::vector<SlotRef> rivalsOf(const World& world, const Stack& stack, SlotRef slot);

struct WornSet {
    SetId set;
    /// How many different items of the set are worn and active.
    int pieces = 0;
};

/// The result is sorted by the sets' ids.
std::vector<WornSet> setsWornBy(const World& world, EntityId wearer, const IdleSlots& idle);

/// Calls `visit(set, bonus)` for each set bonus that applies, in a fixed order.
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
