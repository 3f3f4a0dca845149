#pragma once

#include "language/condition.hpp"
#include "relaxation/relaxation.hpp"

#include <set>
#include <string>
#include <vector>

namespace satchel::core {

/// What a search through the real rules may take for granted about a scene and a goal. It looks only at the
/// rules of items that can be had, and each flag errs on the side of assuming nothing.
struct Survey {
    Survey(const World& world, const Relaxation& relaxation, EntityId actor, const Condition* goal);

    /// What in the scene could make any move matter; empty if some can be left out.
    std::string obstacle;
    /// Why the moves that a search tries may not be all that matter, as there is no end of places to walk to.
    std::string gap;

    /// The items that conditions and hooks name.
    std::set<ItemId> named;
    /// Those of which it may help to have fewer, or to have them in another place or in parts.
    std::set<ItemId> delicate;
    /// Those that a recipe or a hook takes from the first stack that has them.
    std::set<ItemId> spentInOrder;
    /// Where it may help to walk.
    std::vector<Point> points;
    /// The times that conditions compare the clock with.
    std::vector<Millis> moments;

    /// Those that can change a stat, or health, that makes a difference.
    std::set<ItemId> gear;
    /// Whether all that gear can do is make fights shorter or longer.
    bool gearIsOnlyForFights = false;
    bool readsCoins = false;
    /// Whether it may help to open or close a thing for some other reason than to get at what matters.
    bool lidsMatter = false;
    /// Whether the slots of a plain bag can be told apart in any other way.
    bool orderMatters = false;
    /// Whether it may help to wait for less than until a timer ends.
    bool timingMatters = false;
    /// Whether some condition can tell states apart by the clock, or by the names of loot.
    bool readsClock = false;
    bool readsNames = false;
    bool hasTicks = false;
    /// Whether a hook can give the player what may not fit.
    bool addsLoosely = false;
    /// Whether play can make an entity that rolls loot: it does so by its id, which comes from the world's
    /// counter.
    bool idsDecideRolls = false;
};

}  // namespace satchel::core
