#pragma once

#include "verifier/laws.hpp"

namespace satchel::core {

enum class CompareMode : std::uint8_t { none, counts, slots };

/// Plays each of a game's steps in Satchel too, from the game's own state, for `--compare`.
class Comparer {
public:
    Comparer(const Session& scene, const GameLayout& layout, CompareMode comparison);

    /// Restores what the game does not report, such as the shop's stock.
    void startEpisode();
    /// Returns Satchel's state after the step. Returns nothing if Satchel cannot take on the game's state.
    std::optional<GameState> play(const GameStep& step, const GameState& before);
    /// Returns the first difference between the game's state and the state that `play` has just returned.
    std::optional<Breach> compare(const GameState& game, const GameState& satchel) const;

private:
    bool adopt(Act& act, const GameState& state) const;
    GameState stateOf(const World& world, bool hasCoins) const;

    Session session_;
    const GameLayout& layout_;
    CompareMode comparison_;
    Checkpoint start_;
};

}  // namespace satchel::core
