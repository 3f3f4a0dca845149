#pragma once

#include "model/world.hpp"
#include "planning/search_tree.hpp"
#include "solver/scene_facts.hpp"

#include <string>
#include <vector>

namespace satchel::core {

/// Hashes states so that states with the same future get equal keys. Unlike the dump's hash, a key leaves out
/// the names of loot and the ids of grid stacks, and includes the clock's phase. The hash is incremental: the
/// key of each entity and container is cached, so the cost is proportional to the edits.
class StateKeys {
public:
    /// With `ignoresOrder`, a key does not depend on which slot of a plain bag holds a stack, only on which
    /// of an item's stacks would be spent first.
    StateKeys(const World& world, const SceneFacts& facts, Millis tick, bool ignoresOrder);

    /// Marks the cached keys that the edits affect as stale. Call it for all edits that are kept, and again
    /// before kept edits are rolled back.
    void noteEditsSince(Mark mark);
    /// Updates the cached keys, and returns the key of the present state.
    StateKey catchUp();
    /// Returns the key of the present state, which must differ from the state at the last `catchUp` only by a
    /// trial's edits.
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
