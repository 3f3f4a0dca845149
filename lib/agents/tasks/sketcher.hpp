#pragma once

#include <span>

#include "tasks/made_up_names.hpp"
#include "tasks/world_sketch.hpp"

namespace satchel::core {

/// Adds to a sketch. The names that it gives say what a thing is, but not whether the thing matters.
class Sketcher {
public:
    explicit Sketcher(KeyedDice& thrown) : dice(thrown) {}

    KeyedDice& dice;
    WorldSketch sketch;

    SketchItemId addItem(SketchItem::Kind kind);
    /// The reference is valid until the next thing is added.
    SketchThing& addThing(SketchThing::Kind kind, RoomId room, std::vector<SketchStack> stacks = {});
    /// Adds a room next to an existing room.
    void addRoom();
    /// Adds a room that no exit leads to yet.
    RoomId addSeparateRoom();
    /// Gives gear a slot and a name to match. Each `piece`, from 0 to 3, has a slot of its own.
    void dressAs(SketchItem& gear, std::size_t piece);
    std::string newId() { return names_.next(dice); }

private:
    MadeUpNames names_;
};

}  // namespace satchel::core
