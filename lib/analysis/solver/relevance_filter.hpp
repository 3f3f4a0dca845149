#pragma once

#include "moves/offers.hpp"
#include "solver/scene_facts.hpp"

#include <set>
#include <tuple>

namespace satchel::core {

/// Relevance analysis: tells which moves can help towards a goal. A move that could help only by freeing
/// space in a container does not count as helping.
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
    /// The `accepts` lists of the targets and locks whose effects the relaxation may not fully model. Each
    /// element is a list of tags, and an item must have all the tags in a list to be accepted.
    std::set<Words> accepted_;
};

/// Returns the item that a move acts on, or no item for a move such as `go`.
ItemId itemOf(const World& world, const Move& move);

/// Returns, for each item index, whether the actor can never carry the item: one copy is too heavy or too
/// large for each of the actor's bags even when empty, and cannot be equipped either.
std::vector<bool> findWhatNeverFits(const World& world, EntityId actor);

/// Enlarges the actor's bags and removes their rules, so that the actor seldom lacks room. The caller must
/// roll the change back.
void makeBagsRoomy(World& world, EntityId actor);

}  // namespace satchel::core
