#pragma once

#include <optional>
#include "rules/name_lookup.hpp"

namespace satchel::core {

// What a shop asks and pays. A price is exact in the decimals that its scene wrote, and is rounded for each
// copy.

/// More than any wallet holds. Prices and their sums stop there.
inline constexpr Coins beyondAnyWallet = limits::exactWhole + 1;

/// Nothing, for an item that is not traded.
std::optional<Coins> askingPrice(const Shop& shop, const ItemDef& item);
/// Nothing, for an item that this shop does not want.
std::optional<Coins> offeredPrice(const Shop& shop, const ItemDef& item);

inline Coins priceOfAll(Coins each, int count) {
    return each > beyondAnyWallet / count ? beyondAnyWallet : each * count;
}

/// Copies that a shop has on sale.
struct Ware {
    /// Its count means nothing if it is endless.
    Stack stack;
    /// Where it lies, unless it is endless.
    SlotRef slot;
    Coins price = 0;

    bool isEndless() const { return !slot.container; }
};

/// Its stock in the order of the slots, and then what is endless. Requires a shop.
std::vector<Ware> waresOf(const World& world, EntityId shop);

/// The first of those wares that answers to the name, and then others of its item that do, until they have
/// `count` copies. Many other wares make it no slower.
std::vector<Ware> waresCalled(const World& world, EntityId shop, const StackName& name, int count);

}  // namespace satchel::core
