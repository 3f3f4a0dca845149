#pragma once

#include <map>

#include "verifier/game_layout.hpp"

namespace satchel::core {

/// A stack as the game reports it. Nothing about it is taken for granted.
struct GameStack {
    /// The scene's id for the item or, if the scene has no such item, the game's name for it.
    std::string name;
    ItemId item;
    double count = 0;
    /// Canonical JSON. It is empty for a plain copy.
    std::string data = {};

    bool isSameKindAs(const GameStack& other) const { return name == other.name && data == other.data; }
    auto operator<=>(const GameStack&) const = default;
};

using GameSlots = std::vector<std::optional<GameStack>>;

struct GamePlace {
    GameContainerId container;
    int slot = 0;

    bool operator==(const GamePlace&) const = default;
};

struct GameState {
    /// The slots of each container of the layout. A game may leave out the empty slots at the end.
    std::vector<GameSlots> containers;
    std::map<std::string, GameStack, std::less<>> equipment;
    std::optional<double> coins;

    const GameSlots& operator[](GameContainerId id) const { return containers[id.index()]; }
    /// Returns null for an empty slot.
    const GameStack* stackAt(GamePlace place) const;
    double copiesIn(GameContainerId container, ItemId item) const;
    /// The container's stacks, in an order that does not depend on their slots.
    std::vector<GameStack> sortedStacksOf(GameContainerId container) const;
};

/// A slot whose contents differ between two states. The pointers are null where the slot is empty.
struct ChangedSlot {
    /// The container is null for a slot of the equipment, which `wornAs` then names.
    GamePlace place;
    std::string_view wornAs;
    const GameStack* before = nullptr;
    const GameStack* after = nullptr;
};

/// The result points into both states. A grid whose stacks are only listed in another order has not changed.
std::vector<ChangedSlot> changedSlots(const GameLayout& layout, const GameState& before,
                                      const GameState& after);

/// Such as `egg ×3`, or `empty` for a null stack.
std::string describeGameStack(const GameStack* stack);

/// The keys of the data that `verify` gives to copies, to tell them apart. No game adds these keys by itself.
inline constexpr std::array<std::string_view, 2> markerKeys = {"mark", "maker"};

/// Parses the data of a `GameStack` or of a step. It is null for empty text.
Value parsedData(const std::string& data);

/// Returns the data with only its marker keys.
std::string markersOf(const std::string& data);

}  // namespace satchel::core
