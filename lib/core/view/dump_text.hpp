#pragma once

#include "model/world.hpp"

// The dump as text. These bytes are in users' golden files, so they never change within a format version.

namespace satchel::core {

/// `world` must be the world that was dumped. It supplies the stacks' rectangles for the pictures of grids.
void appendDumpText(std::string& out, const Value& dump, const World& world);

/// `potion ×3`, then its entity, cell and data; `empty` for null.
std::string stackText(const Value& stack);
/// `+4 +20% ×1.5`
std::string modifierText(const Modifier& modifier);

}  // namespace satchel::core
