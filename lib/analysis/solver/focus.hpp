#pragma once

#include "moves/offers.hpp"
#include "solver/survey.hpp"

#include <set>
#include <tuple>

namespace satchel::core {

/// The moves that can help towards a goal, other than by making room.
class Focus {
public:
    Focus(const World& world, const Relaxation& relaxation, const Survey& survey);

    bool helps(const Move& move) const;
    bool matters(ItemId item) const { return isWanted_[item.index()]; }
    bool isDelicate(ItemId item) const { return isDelicate_[item.index()]; }

private:
    std::vector<QuantityId> seedsIn(const Relaxation& relaxation) const;
    bool isGear(ItemId item) const { return survey_.gear.contains(item); }
    bool hasUsesOfItsOwn(ItemId id) const;
    bool spendsWhatIsDelicate(const Relaxation& relaxation, const RelaxedAction& action) const;
    bool arrangingHelps(const Move& move, ItemId item) const;

    const World& world_;
    const Survey& survey_;
    std::vector<bool> isWanted_;
    std::vector<bool> isDelicate_;
    std::vector<bool> isUsefulRecipe_;
    std::set<std::pair<Purpose, ItemId>> useful_;
    std::set<EntityId> worthOpening_;
    /// What the scene's targets and locks accept.
    std::set<Words> accepted_;
};

/// What a move is done with; none for one such as `go`.
ItemId itemOf(const World& world, const Move& move);

/// By item: whether one copy is too heavy or too large for each of the actor's bags, however empty.
std::vector<bool> findWhatNeverFits(const World& world, EntityId actor);

/// Gives the actor so much room that it seldom lacks any, in bags that have no rules. The caller rolls back.
void makeBagsRoomy(World& world, EntityId actor);

}  // namespace satchel::core
