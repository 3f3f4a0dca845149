#pragma once

#include "verifier/breach.hpp"
#include "verifier/protocol.hpp"

namespace satchel::core {

/// A step that the game has answered with a state.
struct AnsweredStep {
    const GameLayout& layout;
    const GameStep& step;
    const GameState& before;
    const GameReply& reply;
    const GameState& after;
    /// False if the game keeps to itself how worn its tools are.
    bool reportsData = true;
    const std::vector<ChangedSlot> changed = changedSlots(layout, before, after);

    double coinsGained() const { return after.coins.value_or(0) - before.coins.value_or(0); }
    bool hasChanged() const { return !changed.empty() || coinsGained() != 0; }
};

/// Returns the first law that the step breaks. If `isHooked`, its copies, coins and data are not judged.
std::optional<Breach> findBreach(const AnsweredStep& answered, bool isHooked);

}  // namespace satchel::core
