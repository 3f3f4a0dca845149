#pragma once

#include <set>

#include "moves/move_table.hpp"
#include "solver/survey.hpp"

namespace satchel::core {

/// The moves that can help towards a monotone goal.
class Relevance {
public:
    Relevance(const World& world, const Survey& survey);

    /// Whether a wearable stack might have to be parted, for which a player must first see to it that room is
    /// lacking.
    bool mayNeedParting() const { return mayNeedParting_; }
    /// Whether it helps other than by making room.
    bool helps(const World& world, const Move& move) const;
    /// Those of the other moves that are worth trying to make room. `isCramped` tells whether a move that
    /// helps lacks room now: what is of no use can always be dropped later, so it is not dropped before.
    std::vector<Move> waysToMakeRoom(const World& world, EntityId actor, std::vector<Move> others,
                                     bool isCramped) const;

private:
    const Survey& survey_;
    std::set<ItemId> items_;
    /// Those of which there can come to be more.
    std::set<ItemId> made_;
    std::set<RecipeId> recipes_;
    bool mayNeedParting_ = false;
    bool hasQuestItems_ = false;
};

/// Whether all that counts of the actor's containers is how many slots are free.
bool hasPlainBags(const World& world, EntityId actor);

}  // namespace satchel::core
