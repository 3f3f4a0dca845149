#pragma once

#include "language/condition.hpp"
#include "relaxation/relaxation.hpp"

#include <set>
#include <string>
#include <vector>

namespace satchel::core {

/// The result of a static analysis of a scene and a goal. The facts tell a search by the real rules what it
/// may assume. The analysis skips the rules of items that are neither in the world nor obtainable. A flag
/// that reports a complication is set whenever the analysis cannot rule the complication out.
struct SceneFacts {
    SceneFacts(const World& world, const Relaxation& relaxation, EntityId player, const Condition* goal);

    EntityId actor;

    /// A description of a feature of the scene that could make any move relevant, and so prevents pruning.
    /// Empty if the search may prune moves.
    std::string obstacle;
    /// Why even a search of all moves may miss a plan, as text for the user. For example, a player can walk
    /// to infinitely many points, and the search tries only some. Empty if there is no such reason.
    std::string gap;

    /// The items that a condition counts or a hook removes.
    std::set<ItemId> named;
    /// The items for which more is not always better: it may help to have fewer, to keep them elsewhere, or
    /// to split their stacks.
    std::set<ItemId> nonMonotonic;
    /// The items for which the order of stacks may matter, because a recipe or a hook takes copies from the
    /// first stack of the item.
    std::set<ItemId> spentInOrder;
    /// The positions that the search tries walking to. Empty if walking cannot help.
    std::vector<Point> points;
    /// The times that the search tries waiting until: each time that a condition compares the clock with, and
    /// one second after it.
    std::vector<Millis> moments;

    /// The items that can change health or a stat, where that change can affect the goal.
    std::set<ItemId> gear;
    /// Whether the items in `gear` matter only because they change how many hits a fight takes.
    bool gearIsOnlyForFights = false;
    bool readsCoins = false;
    /// Whether a condition may favour a wallet with fewer coins.
    bool wantsFewerCoins = false;
    /// Whether a condition reads the player's health, or a hook may lower it.
    bool healthMatters = false;
    /// Whether opening or closing an entity may help in itself, and not only by giving access to relevant
    /// items inside the entity.
    bool lidsMatter = false;
    /// Whether a condition or a hook may depend on which slot of a plain bag holds a stack. The order in
    /// which the stacks of one item are spent does not count here; see `spentInOrder`.
    bool orderMatters = false;
    /// Whether the exact length of a wait may matter, so that the player may gain by acting before the next
    /// timer ends or the next tick fires.
    bool timingMatters = false;
    /// Whether some condition may depend on the time on the clock.
    bool readsClock = false;
    /// Whether a condition or a hook may depend on generated ids: those of loot piles and other entities that
    /// play creates, and those of stacks in grids.
    bool readsNames = false;
    /// Whether the scene has a tick hook that can affect the goal.
    bool hasTicks = false;
    /// Whether a hook or a recipe can give the player items that may not fit.
    bool addsLoosely = false;
    /// Whether play can create an entity that rolls loot. The roll depends on the entity's id, which comes
    /// from the world's counter.
    bool idsDecideRolls = false;
};

}  // namespace satchel::core
