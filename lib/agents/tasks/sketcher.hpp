#pragma once

#include <span>

#include "tasks/made_up_names.hpp"
#include "tasks/world_sketch.hpp"

namespace satchel::core {

/// Adds to a sketch, with names that tell what a thing is and not whether it matters.
class Sketcher {
public:
    explicit Sketcher(KeyedDice& thrown) : dice(thrown) {}

    KeyedDice& dice;
    WorldSketch sketch;

    SketchItemId addItem(SketchItem::Kind kind);
    /// Valid until the next is added.
    SketchThing& addThing(SketchThing::Kind kind, RoomId room, std::vector<SketchStack> stacks = {});
    /// Beside one of those that are there.
    void addRoom();
    std::string newId() { return names_.next(dice); }

private:
    MadeUpNames names_;
};

}  // namespace satchel::core
