#pragma once

#include <map>

#include "model/stack.hpp"

namespace satchel::core {

/// Copies of one item with the same data or, without an item, the coins in one entity's wallet.
struct Asset {
    ItemId item = {};
    DataId data = {};
    EntityId owner = {};

    auto operator<=>(const Asset&) const = default;
};

/// An amount of each asset. In an abstract state, these are the least amounts that the player can get hold
/// of.
using Hoard = std::map<Asset, std::int64_t>;

inline std::int64_t amountOf(const Hoard& hoard, const Asset& asset) {
    const auto found = hoard.find(asset);
    return found != hoard.end() ? found->second : 0;
}

}  // namespace satchel::core
