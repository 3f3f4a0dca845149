#pragma once

#include "session/session.hpp"
#include "worlds/hauls.hpp"

// Changes what the rolls that have already been made have given.

namespace satchel::core {

/// The rolls that one entity has made on one table.
struct PastRolls {
    /// A null id if the entity is gone.
    EntityId roller;
    LootTableId table;
    int count = 0;
    /// Whether the rolls filled the roller's own bags when it was made. Other loot may have gone anywhere.
    bool areContents = false;
    /// The entity beside which further copies would lie.
    EntityId beside;
    /// False if the roller is gone, or if the rolls are too many to replay. What they gave is then unknown.
    bool canBeReplayed = false;
};

std::vector<PastRolls> listPastRolls(const Session& session);

/// Replays the rolls to tell what they gave. The haul is empty unless `rolls.canBeReplayed`.
Haul haulOf(World& world, const PastRolls& rolls);

/// Adds copies where the rolls put theirs. A bag is enlarged if the copies would not fit.
void addToPastRolls(World& world, const PastRolls& rolls, const Haul& haul);

/// Removes the copies from the roller's bags. Returns false, and removes nothing, if some are no longer
/// there.
bool takeFromPastRolls(World& world, const PastRolls& rolls, const Haul& haul);

}  // namespace satchel::core
