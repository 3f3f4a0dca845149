#pragma once

#include "verifier/comparer.hpp"
#include "verifier/game_link.hpp"

namespace satchel::core {

/// What came of one step.
struct StepVerdict {
    std::optional<Breach> breach = {};
    bool isOk = false;
    bool isSkipped = false;
    bool hasChanged = false;
    /// The step has changed something, but not the slot that it takes from.
    bool hasMissedItsSlot = false;
    /// A hook may have run, so the step's copies, coins and data were not judged.
    bool isHooked = false;
    /// `--compare` had to leave the step out.
    bool isUncompared = false;
    /// Whether the game had to be stopped, and whether that was because it did not answer in time.
    bool isDown = false;
    bool isAHang = false;

    /// A difference from Satchel leaves the game in a sound state, so play goes on after it.
    bool endsTheEpisode() const { return breach && breach->kind != BreachKind::differs; }
};

/// Plays steps on the game, one episode after another, and judges each of them.
class GameDriver {
public:
    GameDriver(const Session& scene, const GameLayout& layout, GameLink& link, CompareMode comparison,
               GameLink::Seconds timeout);

    const GameLayout& layout() const { return layout_; }
    /// Empties the game, and tells it of these items. If the game fails at that, runs it anew and tries once
    /// more. Throws AdapterError if that fails too.
    void startEpisode(std::set<ItemId> items);
    /// With `isImpatient`, a reply that takes far longer than all before it counts as a hang. Throws
    /// AdapterError.
    StepVerdict play(const GameStep& step, bool isImpatient = false);
    /// The next episode runs the game anew.
    void stopTheGame();

    const GameAbilities& abilities() const { return abilities_; }
    /// The states around the last step. They are the same if the game did not answer with a state.
    const GameState& before() const { return before_; }
    const GameState& state() const { return state_; }
    /// Set if a game that had been played on has failed at `start`.
    std::optional<Breach> takeBreachOfStart() { return std::exchange(breachOfStart_, {}); }

private:
    GameReply ask(const std::string& request, const GameStep& step, GameLink::Seconds timeout);
    std::string withTheLog(const std::string& message);
    /// Returns why the game has not started, or nothing if it has.
    std::optional<std::string> tryToStart(const std::string& request);
    void judge(const GameStep& step, const GameReply& reply, StepVerdict& verdict);

    const GameLayout& layout_;
    GameLink& link_;
    std::optional<Comparer> comparer_;
    GameLink::Seconds timeout_;
    GameLink::Seconds slowestReply_{0};
    bool isRunning_ = false;
    GameAbilities abilities_;
    GameState before_;
    GameState state_;
    std::optional<Breach> breachOfStart_;
};

/// The items that the script names, or that its recipes give.
std::set<ItemId> itemsOfScript(const GameLayout& layout, const GameScript& script);

}  // namespace satchel::core
