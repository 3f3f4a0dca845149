#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::core {

// The names that games commonly give their columns, and the values that they commonly write in them.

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
    health,
    seconds,
    inputs,
    output
};

/// Normalises a column's name: `_itemMaxStack` and `Max stack (int)` both give `maxstack`. A path is
/// normalised as a whole.
std::string plainColumnName(std::string_view name);

struct RoleMatch {
    ColumnRole role;
    /// The lower this is, the more surely the name means this role.
    std::size_t doubt;
};

/// The role that a column's name suggests. A path may also match by its last key.
std::optional<RoleMatch> roleOfColumn(std::string_view name);

/// Whether this text names the id column or the name column, and is hardly ever a cell of data.
bool isSureColumnName(std::string_view name, bool isFirstColumn);

/// What a name such as `Material 2`, `products/1/amount` or `ingredient_counts` says of its column.
struct StackColumnName {
    enum class Side : std::uint8_t { unstated, input, output };

    Side side;
    std::optional<std::int64_t> number;
    bool isCount;
};
std::optional<StackColumnName> stackColumnNameOf(std::string_view name);

/// Whether the name has any of these texts in it, which are in lower case and separated by spaces.
bool mentionsAnyOf(std::string_view name, std::string_view texts);

// Whether the name of a file, a script, a list of rows or a column suggests such rows.
bool isNamedForRecipes(std::string_view name);
bool isNamedForLoot(std::string_view name);
bool isNamedForShops(std::string_view name);
bool isNamedForItems(std::string_view name);

/// The equipment slot for a kind of item such as `Helmet`, or empty if that kind is not worn.
std::string_view slotOfKind(std::string_view kind);
bool isTypeName(std::string_view cell);
/// Whether a row with this cell as its id is a comment, or lists the types of the columns.
bool isRemark(std::string_view cell);

}  // namespace satchel::core
