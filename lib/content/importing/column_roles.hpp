#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::core {

// What games call their columns, and what they write in them.

enum class ColumnRole : std::uint8_t {
    id,
    name,
    description,
    maxStack,
    stackable,
    weight,
    price,
    sellPrice,
    width,
    height,
    rarity,
    icon,
    durability,
    charges,
    quest,
    tags,
    slot,
    stat,
    heal,
    inputs,
    output
};

/// `maxstack` for `_itemMaxStack` and `Max stack (int)`. Of a path, all of it.
std::string plainColumnName(std::string_view name);

struct RoleMatch {
    ColumnRole role;
    /// Lower for a name that is surer to mean this.
    std::size_t doubt;
};

/// A path goes by its last key, too.
std::optional<RoleMatch> roleOfColumn(std::string_view name);

/// Whether this is a name for the id or the name, and hardly ever a cell of data.
bool isSureColumnName(std::string_view name, bool isFirstColumn);

/// What a name such as `Material 2`, `products/1/amount` or `ingredient_counts` says of its column.
struct StackColumnName {
    enum class Side : std::uint8_t { unstated, input, output };

    Side side;
    std::optional<std::int64_t> number;
    bool isCount;
};
std::optional<StackColumnName> stackColumnNameOf(std::string_view name);

/// Whether a file, a list of rows or a column is named for recipes.
bool isNamedForRecipes(std::string_view name);

/// The equipment slot that a kind of item such as `Helmet` is worn in; empty if it is none.
std::string_view slotOfKind(std::string_view kind);
bool meansNone(std::string_view cell);
bool isTypeName(std::string_view cell);
/// Whether a row that has this for its id is a comment, or gives the columns' types.
bool isRemark(std::string_view cell);

}  // namespace satchel::core
