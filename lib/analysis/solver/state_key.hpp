#pragma once

#include "model/world.hpp"
#include "planning/search_tree.hpp"
#include "solver/scene_facts.hpp"

#include <string>
#include <vector>

namespace satchel::core {

/// Computes the key by which a search recognizes a state that it has already seen. The key is a hash that
/// leaves out details which cannot affect further play:
/// - The generated ids of loot piles and grid stacks are left out, unless `SceneAnalysis::readsNames` is set.
/// - The clock is left out, unless `SceneAnalysis::readsClock` is set. If only `SceneAnalysis::hasTicks` is
///   set, the key includes the time since the last tick.
///
/// The hash is incremental. The key of each entity and container is cached, so computing a state's key takes
/// time in proportion to the number of edits.
class StateKeyHasher {
public:
    /// If `ignoresOrder` is true, a key does not depend on which slot holds a stack in a bag whose slots are
    /// all alike (see `hasLikeSlots`). For an item that a recipe or a hook takes from its first stack
    /// (`SceneAnalysis::spentInOrder`), the key still depends on the order of that item's stacks relative to
    /// each other.
    StateKeyHasher(const World& world, const SceneAnalysis& facts, Millis tick, bool ignoresOrder);

    /// Marks the cached keys of everything that was edited since `mark` as stale. Call this method after
    /// making edits, and again before rolling them back. A trial move needs neither call if its key is read
    /// with `afterTrial`.
    void noteEditsSince(Mark mark);
    /// Updates the cached keys, and returns the key of the present state.
    StateKey catchUp();
    /// Returns the key of the state after a trial move that began at `start`. The cache is not updated, so
    /// the cache is still correct once the trial is rolled back. The trial's edits must be the only changes
    /// since the last `catchUp`.
    StateKey afterTrial(Mark start);

private:
    template <class Use>
    void forEachStale(Use use);
    StateKey keyOf(EntityId id);
    StateKey keyOf(ContainerId id) const;
    StateKey keyOf(const Stack& stack, std::uint64_t where) const;
    StateKey keyOfGlobals();
    bool isAsDefined(EntityId id) const;

    const World& world_;
    const SceneAnalysis& facts_;
    Millis tick_;
    bool ignoresOrder_;
    std::vector<bool> isSpentInOrder_;
    WorldState atStart_;

    StateKey sum_ = 0;
    std::vector<StateKey> ofEntities_;
    std::vector<StateKey> ofContainers_;
    StateKey ofGlobals_ = 0;
    IdSet<EntityId> staleEntities_;
    IdSet<ContainerId> staleContainers_;
    bool areGlobalsStale_ = true;
    Millis lastTime_;
    std::string bytes_;
};

}  // namespace satchel::core
