#pragma once

#include "planning/budget.hpp"
#include "solver/scene_facts.hpp"
#include "worlds/mentions.hpp"

namespace satchel::core {

/// What a static reading of the scene says about the ways in which play can do lasting harm. It holds for
/// every seed.
struct Hazards {
    /// Requires the generous copy of a session that has a goal.
    Hazards(Session& generous, SearchBudget& budget);

    Relaxation relaxation;
    SceneAnalysis facts;
    Mentions mentions;

    /// Names a feature of the scene that the abstract search does not cover. Empty if there is none.
    std::string obstacle;
    std::vector<ItemId> obtainable;
    std::set<RecipeId> craftable;
    /// The items of which one copy meets the goal.
    std::set<ItemId> prizes;
    /// The items that entities drop without limit, because they respawn.
    std::set<ItemId> unlimited;
    /// The items of which a hook adds several copies without `exact`, or under `try`. What does not fit is
    /// lost. The flag says whether that can happen although the bag has no stack of the item yet.
    std::map<ItemId, bool> addedLoosely;
    std::set<EntityId> doors;
    bool hasPouches = false;
    /// Whether gear, buffs and health must be followed step by step. Otherwise they can only help.
    bool statsAreExact = false;
    /// Whether the player can kill a plain entity at any time, whatever has happened before.
    bool canAlwaysFight = false;

    /// Whether what is put into the entity may be hard or impossible to get back.
    bool guards(const World& world, EntityId entity) const;
    /// Whether wearing the item can do more than help to reach the goal.
    bool wearingMatters(const World& world, ItemId item) const {
        return statsAreExact || !world[item].hooks.empty() || world[item].quest || facts.named.contains(item);
    }
    /// Whether the item's effects can leave the player worse off in a way that matters.
    bool mayWeaken(const World& world, ItemId item) const;
};

}  // namespace satchel::core
