#pragma once

#include <set>

#include "verifier/game_step.hpp"

namespace satchel::core {

/// The adapter cannot be used, because it does not follow the protocol. The message says how.
class AdapterError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What the reply to `start` says about the game.
struct GameAbilities {
    std::set<GameVerb> verbs;
    bool keepsData = false;
    bool hasCoins = false;
    /// The containers that the game reports and the scene lacks.
    Words otherContainers = {};
};

struct GameReply {
    bool isOk = false;
    /// The adapter cannot express the step.
    bool isSkipped = false;
    /// Set if the game's code threw an exception. The reply then has nothing else.
    std::optional<std::string> error;
    bool hasEquipment = false;
    /// The copies that an `add` or a `remove` reports.
    double count = 0;
    /// Absent only if the step was skipped, or there is an error.
    std::optional<GameState> state;
    /// Only the reply to `start` has these.
    GameAbilities abilities;
};

// A request is a line of JSON, and ends with a line break.

std::string startRequest(const GameLayout& layout, const std::set<ItemId>& items);
std::string requestFor(const GameLayout& layout, const GameStep& step);

/// Reads the line that answers a request with this verb. Throws AdapterError.
GameReply readReply(const GameLayout& layout, GameVerb verb, std::string_view line);

}  // namespace satchel::core
