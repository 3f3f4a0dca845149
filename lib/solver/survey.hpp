#pragma once

#include <set>

#include "economy/census.hpp"
#include "economy/economy.hpp"
#include "language/condition.hpp"
#include "language/step.hpp"
#include "model/world.hpp"

namespace satchel::core {

/// What a search may take for granted about a scene and a goal. Each flag errs on the side of assuming
/// nothing.
struct Survey {
    Survey(const World& world, const Economy& known, EntityId actor, const Condition& goal);

    const Economy& economy;

    Census stock;
    /// Items that hooks or new entities can bring, in any number.
    std::set<ItemId> unlimited;
    /// Whether copies come only from the stock, `unlimited` and the economy's exchanges.
    bool isCountable = true;
    /// Whether the scene and the goal use only rules that the pruning allows for.
    bool isUnderstood = true;
    /// Whether having more can never hurt, as long as there is room: then `drop` and `put` serve only to make
    /// it.
    bool isMonotone = true;
    /// Whether stats, health or coins can make a difference.
    bool gearMatters = false;
    /// Whether some condition can tell states apart by the clock, or by the names of loot.
    bool readsClock = false;
    bool readsNames = false;
    bool hasTicks = false;
    bool hasExits = false;
    bool hasOverrides = false;
    /// Whether hooks move entities about, make copies, and make them so that a lack of room refuses nothing.
    bool movesThings = false;
    bool hasAdds = false;
    bool hasSilentAdds = false;
    /// The items that conditions name.
    std::set<ItemId> named;
};

}  // namespace satchel::core
