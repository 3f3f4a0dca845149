#pragma once

#include <string_view>
#include <vector>
#include "schema/shape.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

// A cell may name items by display name, and `2 plank` may be a count or a name. Only all of a scene's items
// can tell, so such cells wait in its definitions until its files are laid together.

enum class ItemCell : std::uint8_t { item, items, stack, stacks };

/// What stands for the cell until then.
Value itemCell(ItemCell kind, const Value& cell);

/// Whether a cell of JSON is `{"plank": 2, "stick": 1}`, and not one stack of this shape.
bool isCountsByItem(const Value& cell, const Shape& stack);

/// Its parts that are not blank, trimmed.
std::vector<std::string_view> splitCell(std::string_view text, std::string_view separators);

/// Of a scene's `items` and `recipes`, the same with each such cell read.
std::pair<Value, Value> resolveItemCells(const Value& items, const Value& recipes, SourceFaults& faults);

}  // namespace satchel::core
