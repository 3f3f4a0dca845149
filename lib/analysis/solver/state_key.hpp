#pragma once

#include "model/world.hpp"
#include "planning/search_tree.hpp"
#include "solver/survey.hpp"

#include <string>
#include <vector>

namespace satchel::core {

/// Gives equal keys to states with the same future. Unlike the dump's hash it leaves out the names of loot
/// and the ids of grid stacks, and has the clock's phase. It keeps the key of each entity and container, so
/// that its cost follows what has been written.
class StateKeys {
public:
    /// With `ignoresOrder`, it does not matter which slot of a plain bag a stack is in, but only which of an
    /// item's stacks would be spent first.
    StateKeys(const World& world, const Survey& survey, Millis tick, bool ignoresOrder);

    /// Call it for all edits that are kept, and before any such are rolled back.
    void noteEditsSince(Mark mark);
    /// Of the present state.
    StateKey catchUp();
    /// Of the present state, which differs from that of the last `catchUp` by a trial's edits.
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
    const Survey& survey_;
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
