#pragma once

#include <vector>
#include "rules/act.hpp"

namespace satchel::core {

/// Makes the source's next roll on the table. The result depends only on the seed, the ids of the source and
/// the table, and how often the source has rolled that table. The caller must place the stacks and account
/// for them.
std::vector<Stack> rollLoot(Act& act, EntityId source, LootTableId table);

/// Rolls the table so many times for the actor, and stows the loot in the actor's `pickup` order. What does
/// not fit falls to the ground.
void rollIntoTheBag(Act& act, LootTableId table, int times);

/// Rolls the dead entity's `drops`, if it has any, and puts the loot on the ground where it stands.
void dropLoot(Act& act, EntityId dead);

/// Saves an entity's roll counts. Call this before removing an entity whose id may be reused.
void rememberRolls(World& world, EntityId entity);

}  // namespace satchel::core
