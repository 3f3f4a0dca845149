#pragma once

#include "model/world.hpp"

// The dump as text. These bytes are in users' golden files, so they never change within a format version.

namespace satchel::core {

/// `world` is the one that was dumped; it gives the grids' pictures their rectangles.
void appendDumpText(std::string& out, const Value& dump, const World& world);

/// `potion ×3`, then its entity, cell and data; `empty` for null.
std::string stackText(const Value& stack);
/// `+4 +20% ×1.5`
std::string modifierText(const Modifier& modifier);

}  // namespace satchel::core
