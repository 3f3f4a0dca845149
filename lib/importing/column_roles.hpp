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
    output,
    outputCount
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

/// One of a recipe's numbered columns, such as `Material 2` or `ingredients/1/amount`.
struct NumberedInput {
    std::int64_t number;
    bool isCount;
};
std::optional<NumberedInput> numberedInputOf(std::string_view name);

/// The equipment slot that a kind of item such as `Helmet` is worn in; empty if it is none.
std::string_view slotOfKind(std::string_view kind);
bool meansNone(std::string_view cell);
bool isTypeName(std::string_view cell);
/// Whether a row that has this for its id is a comment, or gives the columns' types.
bool isRemark(std::string_view cell);

}  // namespace satchel::core
