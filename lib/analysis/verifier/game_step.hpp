#pragma once

#include "verifier/game_state.hpp"

namespace satchel::core {

/// The verbs of the protocol that `verify` speaks with a game's adapter.
enum class GameVerb : std::uint8_t {
    add,
    remove,
    move,
    split,
    transfer,
    sort,
    equip,
    unequip,
    craft,
    buy,
    sell,
    reload,
    /// Begins an episode. It is never a step of a script.
    start
};

inline constexpr auto gameVerbNames =
    std::to_array<std::string_view>({"add", "remove", "move", "split", "transfer", "sort", "equip", "unequip",
                                     "craft", "buy", "sell", "reload", "start"});

inline std::string_view nameOf(GameVerb verb) {
    return gameVerbNames.at(static_cast<std::size_t>(verb));
}

/// One request to the game. The members that its verb does not have stay null or empty.
struct GameStep {
    GameVerb verb = GameVerb::reload;
    ItemId item = {};
    int count = 0;
    /// Canonical JSON.
    std::string data = {};
    GameContainerId container = {};
    GamePlace from = {};
    GamePlace to = {};
    std::string equipmentSlot = {};
    RecipeId recipe = {};

    bool operator==(const GameStep&) const = default;
};

using GameScript = std::vector<GameStep>;

/// The place as a step names it, such as `hero:2`. The stacks of a grid are `s1`, `s2` and so on.
std::string textOf(const GameLayout& layout, GamePlace place);
/// The slot's place as a step names it or, for a slot of the equipment, the game's name for the slot.
std::string nameOfSlot(const GameLayout& layout, const ChangedSlot& slot);
/// The request as Satchel's own step, with its places in full.
std::string textOf(const GameLayout& layout, const GameStep& step);
/// The reverse of `textOf`. Throws StepError for a step that the protocol cannot express.
GameStep gameStepOf(const GameLayout& layout, const Step& step);

}  // namespace satchel::core
