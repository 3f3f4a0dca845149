#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace satchel::core {

/// An index into one of the engine's tables. An id depends on load order, so it must not affect anything that
/// is printed or hashed.
template <class Table>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != none; }
    constexpr bool operator==(const Id&) const = default;
    constexpr std::strong_ordering operator<=>(const Id& other) const { return index_ <=> other.index_; }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t index_ = none;
};

using ItemId = Id<struct ItemDef>;
using RecipeId = Id<struct Recipe>;
using SetId = Id<struct ItemSet>;
using LootTableId = Id<struct LootTable>;
using DataId = Id<struct CopyData>;
using EntityId = Id<struct Entity>;
using ContainerId = Id<class Container>;

}  // namespace satchel::core
