#pragma once

#include "language/condition.hpp"
#include "relaxation/relaxation.hpp"

#include <set>
#include <string>
#include <vector>

namespace satchel::core {

/// The result of a static analysis of a scene and a goal. The searches that play by the real rules read these
/// facts to decide which moves they may skip, and which states they may treat as equal. The analysis ignores
/// items that are neither in the world nor obtainable. The analysis is conservative: a flag such as
/// `orderMatters` is true whenever the analysis cannot prove it false.
struct SceneAnalysis {
    SceneAnalysis(const World& world, const Relaxation& relaxation, EntityId player, const Condition* goal);

    EntityId actor;

    /// Text for the user that names a feature of the scene which could make any move relevant, such as a
    /// `drop` hook. The RelevanceFilter might then discard a move that a plan needs, so a search of only the
    /// relevant moves proves nothing. Empty if the scene has no such feature.
    std::string obstacle;
    /// Text for the user that says why even a search of every move may miss a plan. For example, the player
    /// can walk to infinitely many points, and the search tries only some of them. Empty if there is no such
    /// reason.
    std::string gap;

    /// The items that a condition counts or a hook removes.
    std::set<ItemId> named;
    /// The non-monotonic items, for which holding more copies is not always better. The player may gain by
    /// having fewer copies, by keeping copies elsewhere, or by splitting a stack. For example, the goal
    /// `not has curse` makes `curse` non-monotonic.
    std::set<ItemId> nonMonotonic;
    /// The items for which the order of stacks may matter, because a recipe or a hook takes copies from the
    /// first stack of the item.
    std::set<ItemId> spentInOrder;
    /// The positions that the search tries walking to. Empty if walking cannot help.
    std::vector<Point> points;
    /// The times that the search tries waiting until: each time that a condition compares the clock with, and
    /// one second after that time.
    std::vector<Millis> moments;

    /// The items that can affect the goal by being worn, held, socketed or used. Most of them change health
    /// or a stat that matters for the goal. Consumables such as potions count as gear here.
    std::set<ItemId> gear;
    /// True if stats matter only in fights, where they change the number of hits that the player needs. No
    /// condition then depends on stats, health or worn items.
    bool gearIsOnlyForFights = false;
    bool readsCoins = false;
    /// True if having fewer coins may help the player, as with the goal `coins < 5`.
    bool wantsFewerCoins = false;
    /// True if the player's health may affect the goal: a condition reads health, or a hook deals damage or
    /// changes a stat.
    bool healthMatters = false;
    /// True if opening or closing an entity may help for some reason other than giving access to the items
    /// inside. For example, a condition may ask whether a chest is open.
    bool lidsMatter = false;
    /// True if a condition or a hook may depend on which slot of a bag holds a stack. The order in which the
    /// stacks of a single item are spent does not set this flag; `spentInOrder` covers that case.
    bool orderMatters = false;
    /// True if the exact length of a wait may matter, so that it is not enough to wait until a tick fires or
    /// a buff or cooldown ends. For example, the player may need to drink a potion just before a tick, so
    /// that the potion's short buff is active during the tick.
    bool timingMatters = false;
    /// True if some condition may depend on the time on the world's clock.
    bool readsClock = false;
    /// True if a condition or a hook may depend on an id that the engine generates during play. The engine
    /// generates ids for new entities, such as loot piles, and for the stacks in a grid.
    bool readsNames = false;
    /// True if the scene has a tick hook that can affect the goal.
    bool hasTicks = false;
    /// True if a hook or a recipe may give the player items without requiring that they all fit. The number
    /// of copies that the player gets can then depend on the free room in the player's bags.
    bool addsLoosely = false;
    /// True if play can create an entity that rolls loot. The roll depends on the new entity's id, which
    /// comes from the world's entity counter, so two states with different counters are not equivalent.
    bool idsDecideRolls = false;
};

}  // namespace satchel::core
