#pragma once

#include "model/world.hpp"
#include "planning/search_tree.hpp"
#include "solver/scene_facts.hpp"

#include <string>
#include <vector>

namespace satchel::core {

/// Hashes world states so that states which behave alike from now on get equal keys. Unlike the hash of the
/// world's dump, a key leaves out the generated ids of loot piles and grid stacks, unless
/// `SceneFacts::readsNames` is set. If ticks matter, a key includes the time since the last tick. The hash is
/// incremental: the key of each entity and container is cached, so the cost is proportional to the edits.
class StateKeyHasher {
public:
    /// With `ignoresOrder`, a key does not depend on which slot of a plain bag holds a stack. For an item in
    /// `SceneFacts::spentInOrder`, the key still depends on the order of that item's own stacks.
    StateKeyHasher(const World& world, const SceneFacts& facts, Millis tick, bool ignoresOrder);

    /// Marks as stale the cached keys that the world's edits since `mark` affect. Call it after making edits
    /// that outlast a trial move, and again before rolling such edits back.
    void noteEditsSince(Mark mark);
    /// Updates the cached keys, and returns the key of the present state.
    StateKey catchUp();
    /// Returns the key of the present state without updating the cache, so that a trial move can be rolled
    /// back. The edits since `start` must be the only changes since the last `catchUp`.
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
    const SceneFacts& facts_;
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
