#pragma once

#include <set>
#include <string_view>
#include <vector>
#include "scenes/source_reader.hpp"
#include "schema/shape.hpp"
#include "schema/source_spec.hpp"
#include "sources/stack_text.hpp"

namespace satchel::core {

// A cell may name items by display name, and `2 plank` may be a count and a name, or just a name. Deciding
// needs all of a scene's items, so such cells stay in the definitions as placeholders until the scene's files
// are merged. So does a fraction in a recipe's count, since a later file may add to the recipe.

enum class ItemCell : std::uint8_t { item, items, stack, stacks, fraction };

/// The placeholder for such a cell.
Value itemCell(ItemCell kind, const Value& cell);
bool isItemCell(const Value& value);

/// Whether a JSON cell maps items to counts, like `{"plank": 2, "stick": 1}`, rather than being one stack of
/// this shape.
bool isCountsByItem(const Value& cell, const Shape& stack);

/// Splits the text at any of the separators, trims the parts, and drops blank parts.
std::vector<std::string_view> splitCell(std::string_view text, std::string_view separators);

/// Replaces the placeholders from `itemCell`.
class ItemCellResolver {
public:
    /// Takes a scene's `items` and `lootTables`.
    ItemCellResolver(const Value& items, const Value& lootTables);

    /// Returns the definitions of one key of a scene, such as `recipes`, without placeholders.
    Value resolve(const Value& definitions, SourceSpec::Target target, SourceFaults& faults) const;

private:
    class Walk;

    ItemsByName items_;
    /// The folded ids of the loot tables.
    std::set<std::string> tables_;
};

}  // namespace satchel::core
