#pragma once

#include "moves/offers.hpp"
#include "solver/scene_facts.hpp"

#include <set>
#include <tuple>

namespace satchel::core {

/// Relevance analysis: tells which moves can help towards a goal, other than by making room.
class RelevanceFilter {
public:
    RelevanceFilter(const World& world, const Relaxation& relaxation, const SceneFacts& facts);

    bool helps(const Move& move) const;
    bool matters(ItemId item) const { return isWanted_[item.index()]; }
    bool isNonMonotonic(ItemId item) const { return isNonMonotonic_[item.index()]; }

private:
    std::vector<QuantityId> seedsIn(const Relaxation& relaxation) const;
    bool isGear(ItemId item) const { return facts_.gear.contains(item); }
    bool hasUsesOfItsOwn(ItemId id) const;
    bool spendsNonMonotonicItem(const Relaxation& relaxation, const RelaxedAction& action) const;
    bool hasWantedStacksToMerge(ContainerId container) const;
    bool arrangingHelps(const Move& move, ItemId item) const;

    const World& world_;
    EntityId actor_;
    const SceneFacts& facts_;
    std::vector<bool> isWanted_;
    std::vector<bool> isNonMonotonic_;
    std::vector<bool> isUsefulRecipe_;
    std::set<std::pair<Purpose, ItemId>> useful_;
    std::set<EntityId> worthOpening_;
    /// What the scene's targets and locks accept.
    std::set<Words> accepted_;
};

/// Returns the item that a move acts on, or no item for a move such as `go`.
ItemId itemOf(const World& world, const Move& move);

/// By item: whether one copy is too heavy or too large for each of the actor's bags, however empty.
std::vector<bool> findWhatNeverFits(const World& world, EntityId actor);

/// Enlarges the actor's bags and removes their rules, so that the actor seldom lacks room. The caller must
/// roll the change back.
void makeBagsRoomy(World& world, EntityId actor);

}  // namespace satchel::core
