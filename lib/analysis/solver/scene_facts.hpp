#pragma once

#include "language/condition.hpp"
#include "relaxation/relaxation.hpp"

#include <set>
#include <string>
#include <vector>

namespace satchel::core {

/// The result of a static analysis of a scene and a goal: what a search by the real rules may assume. The
/// analysis reads only the rules of obtainable items, and each flag is conservative.
struct SceneFacts {
    SceneFacts(const World& world, const Relaxation& relaxation, EntityId player, const Condition* goal);

    EntityId actor;

    /// Names the feature of the scene that could make any move relevant. Empty if the search may prune moves.
    std::string obstacle;
    /// Why the moves that a search tries may miss a plan, given that a player can walk to infinitely many
    /// points.
    std::string gap;

    /// The items that conditions and hooks name.
    std::set<ItemId> named;
    /// The items for which more is not always better: it may help to have fewer, to keep them elsewhere, or
    /// to split their stacks.
    std::set<ItemId> nonMonotonic;
    /// The items that a recipe or a hook takes from the first stack that has them.
    std::set<ItemId> spentInOrder;
    /// The points to which walking may help.
    std::vector<Point> points;
    /// The times that conditions compare the clock with.
    std::vector<Millis> moments;

    /// The items that can change health or a stat, where that change can affect the goal.
    std::set<ItemId> gear;
    /// Whether all that gear can do is make fights shorter or longer.
    bool gearIsOnlyForFights = false;
    bool readsCoins = false;
    /// Whether a condition may favour a wallet with fewer coins.
    bool wantsFewerCoins = false;
    /// Whether a condition reads the player's health, or a hook may lower it.
    bool healthMatters = false;
    /// Whether opening or closing an entity may help for a reason other than reaching relevant items in it.
    bool lidsMatter = false;
    /// Whether the slots of a plain bag can be told apart other than by the order in which stacks are spent.
    bool orderMatters = false;
    /// Whether it may help to stop waiting before a timer ends.
    bool timingMatters = false;
    /// Whether some condition can tell states apart by the clock, or by the names of loot.
    bool readsClock = false;
    bool readsNames = false;
    bool hasTicks = false;
    /// Whether a hook or a recipe can give the player items that may not fit.
    bool addsLoosely = false;
    /// Whether play can create an entity that rolls loot. The roll depends on the entity's id, which comes
    /// from the world's counter.
    bool idsDecideRolls = false;
};

}  // namespace satchel::core
