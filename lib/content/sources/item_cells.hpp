#pragma once

#include <string_view>
#include <vector>
#include "schema/shape.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

// A cell may name items by display name, and `2 plank` may be a count and a name, or just a name. Deciding
// needs all of a scene's items, so such cells stay in the definitions as placeholders until the scene's files
// are merged.

enum class ItemCell : std::uint8_t { item, items, stack, stacks };

/// The placeholder for such a cell.
Value itemCell(ItemCell kind, const Value& cell);

/// Whether a JSON cell maps items to counts, like `{"plank": 2, "stick": 1}`, rather than being one stack of
/// this shape.
bool isCountsByItem(const Value& cell, const Shape& stack);

/// Splits the text at any of the separators, trims the parts, and drops blank parts.
std::vector<std::string_view> splitCell(std::string_view text, std::string_view separators);

/// Returns a scene's `items` and `recipes` with every placeholder from `itemCell` resolved.
std::pair<Value, Value> resolveItemCells(const Value& items, const Value& recipes, SourceFaults& faults);

}  // namespace satchel::core
