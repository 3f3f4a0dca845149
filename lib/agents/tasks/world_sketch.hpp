#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "model/ids.hpp"

namespace satchel::core {

// An invented world, before it is written as a scene.

struct SketchItem {
    enum class Kind : std::uint8_t { relic, material, key, book, valuable, part, tool, gear };

    Kind kind;
    std::string id;
    std::string name;
    std::optional<int> price = {};
    /// Whether the item is spent when used on a thing that accepts it. That thing then accepts the item's id
    /// as a tag.
    bool isHandedOver = false;
    std::string teaches = {};
    /// How many times a recipe can use a tool.
    int uses = 1;
    /// Where gear is worn, and what it adds to the stat `might`.
    std::string_view slot = {};
    int might = 0;
};

using SketchItemId = Id<SketchItem>;
using RoomId = Id<struct SketchRoom>;

struct SketchStack {
    SketchItemId item;
    int count = 1;
};

struct SketchRoom {
    std::string id;
    std::string name;
    /// The parent comes earlier in the list of rooms. The first room has no parent, nor has a room that only
    /// one-way exits lead to.
    RoomId parent = {};
    /// The direction from the parent to this room, as an index into `compass`.
    std::size_t direction = 0;
    bool hasDoor = false;
    /// The rooms to which one-way exits lead: one to the north, or two to the east and the west.
    std::vector<RoomId> leadsTo = {};
};

struct SketchThing {
    enum class Kind : std::uint8_t {
        pile,
        shelf,
        chest,
        showcase,
        door,
        station,
        shop,
        barterer,
        guard,
        shrine
    };

    Kind kind;
    std::string id;
    std::string name;
    /// For a door, the room that it leads into.
    RoomId room;
    /// The stacks that the thing is, holds, sells, gives or drops.
    std::vector<SketchStack> stacks = {};
    /// The item that unlocks the thing, or that the thing wants in trade.
    SketchItemId takes = {};
    int health = 0;
};

struct SketchRecipe {
    std::string id;
    std::vector<SketchStack> inputs;
    SketchStack output;
    /// The id of the thing at which the recipe is crafted.
    std::string station = {};
    bool mustLearn = false;
};

struct WorldSketch {
    /// Opposite directions are two indexes apart.
    static constexpr auto compass = std::to_array<std::string_view>({"north", "east", "south", "west"});
    static constexpr std::string_view stat = "might";

    std::vector<SketchItem> items;
    std::vector<SketchRoom> rooms;
    std::vector<SketchThing> things;
    std::vector<SketchRecipe> recipes;
    int bagSlots = 0;
    std::vector<SketchStack> carried;
    int coins = 0;

    SketchItem& operator[](SketchItemId item) { return items[item.index()]; }
    const SketchItem& operator[](SketchItemId item) const { return items[item.index()]; }
    const SketchRoom& operator[](RoomId room) const { return rooms[room.index()]; }
};

/// Writes the sketch as a scene. `goal` is a condition.
Value sceneOf(const WorldSketch& sketch, const std::string& goal);

}  // namespace satchel::core
