#pragma once

#include <set>

#include "worlds/scene_hooks.hpp"

namespace satchel::core {

/// What the scene's hooks and conditions say about its entities, whether or not play can set them off. An
/// entity that is in none of the sets follows only the built-in rules.
struct Mentions {
    /// The entities that have a hook, or that a hook or a condition names.
    std::set<EntityId> named;
    /// Those for which it matters whether the lid is open, beyond reaching what is behind it.
    std::set<EntityId> lids;
    /// Those for which the exact health matters, beyond being alive or dead.
    std::set<EntityId> healths;
    /// Those whose contents, or whose passage, a hook may take away or make unreachable.
    std::set<EntityId> guarded;
    /// Those into whose containers a hook adds copies.
    std::set<EntityId> filled;
    /// Whether a condition may read the health of any entity.
    bool readsEveryHealth = false;
    /// Whether a hook's condition reads a stat or what is worn, or any condition may favour a lower stat.
    bool readsGear = false;
    /// Whether a hook's condition counts copies.
    bool readsCopiesInHooks = false;
    /// Whether a hook lowers a stat for good.
    bool lowersStats = false;
};

Mentions findMentions(const Session& session);

/// Whether each hit of the player's does damage, without any gear.
bool canFightBare(const World& world, EntityId player);

}  // namespace satchel::core
