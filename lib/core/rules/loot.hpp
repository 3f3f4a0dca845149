#pragma once

#include <vector>
#include "rules/act.hpp"

namespace satchel::core {

/// The source's next roll of the table. It depends only on the seed, the two ids and the number of that
/// source's earlier rolls. The caller puts the stacks somewhere, and accounts for them.
std::vector<Stack> rollLoot(Act& act, EntityId source, LootTableId table);

/// Lets its `drops`, if it has any, fall where it stands.
void dropLoot(Act& act, EntityId dead);

/// Call it before an entity is removed whose id may be given again.
void rememberRolls(World& world, EntityId entity);

}  // namespace satchel::core
