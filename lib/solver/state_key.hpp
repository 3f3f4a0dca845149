#pragma once

#include <vector>

#include "model/world.hpp"
#include "solver/survey.hpp"

namespace satchel::core {

/// 128 bits, so that no two states of a search share one by chance.
__extension__ using StateKey = unsigned __int128;

/// Gives equal keys to states with the same future. Unlike the dump's hash it leaves out the names of loot
/// and the ids of grid stacks, and has the clock's phase. Its cost follows what changed since the search
/// began.
class StateKeys {
public:
    /// With `ignoresOrder`, it does not matter which slot of a container a stack is in.
    StateKeys(const World& world, const Survey& survey, Millis tick, bool ignoresOrder);

    StateKey now();

private:
    StateKey keyOf(EntityId id);
    void addContainer(const Container& container);
    void addStack(const Stack& stack);
    void addText(std::string_view text);
    void addNumber(std::int64_t number);

    const World& world_;
    const Survey& survey_;
    Millis tick_;
    bool ignoresOrder_;
    Mark start_;
    WorldState atStart_;
    /// A new copy that is an entity rolls by its id, which comes from the world's counter.
    bool idsDecideRolls_;
    std::vector<StateKey> keysAtStart_;
    std::string bytes_;
};

}  // namespace satchel::core
