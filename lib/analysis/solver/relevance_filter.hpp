#pragma once

#include "moves/offers.hpp"
#include "solver/scene_facts.hpp"

#include <set>
#include <tuple>

namespace satchel::core {

/// Decides which moves are relevant, which means that they can help the player to reach the goal. A move that
/// could help only by making room in a container, such as dropping a useless item, does not count as
/// relevant.
class RelevanceFilter {
public:
    RelevanceFilter(const World& world, const Relaxation& relaxation, const SceneAnalysis& facts);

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
    const SceneAnalysis& facts_;
    std::vector<bool> isWanted_;
    std::vector<bool> isNonMonotonic_;
    std::vector<bool> isUsefulRecipe_;
    std::set<std::pair<Purpose, ItemId>> useful_;
    std::set<EntityId> worthOpening_;
    /// Describes the items that the player can use on an entity with effects that the relaxation may not
    /// fully model. Each element is the `accepts` list of one entity's `target` or `lock` component. The
    /// entity accepts an item that has all the tags in the list.
    std::set<Words> accepted_;
};

/// Returns the item that a move acts on. Returns a null id if the move has no item, as with `go`.
ItemId itemOf(const World& world, const Move& move);

}  // namespace satchel::core
