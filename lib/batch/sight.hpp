#pragma once

#include "batch/census_of_tasks.hpp"

namespace satchel::core {

/// What a player has and sees now. One can be filled again and again without allocating.
struct Sight {
    enum class Where : std::uint8_t { carried, worn, elsewhere, onSale };

    struct Copies {
        KindId kind;
        Where where;
        int count;
        EntityId entity;
    };

    void fill(const CensusOfTasks& census, const World& world, EntityId player);

    std::vector<Copies> stacks;
    /// With the player's place.
    std::vector<EntityId> things;
};

}  // namespace satchel::core
