#pragma once

#include <optional>
#include "rules/name_lookup.hpp"

namespace satchel::core {

// What a shop asks and pays. Prices are computed exactly from the decimals in the scene, and are rounded per
// copy.

/// More than any wallet can hold. Prices and their sums saturate at this value.
inline constexpr Coins beyondAnyWallet = limits::exactWhole + 1;

/// Returns nullopt for an item that is not traded.
std::optional<Coins> askingPrice(const Shop& shop, const ItemDef& item);
/// Returns nullopt for an item that this shop does not buy.
std::optional<Coins> offeredPrice(const Shop& shop, const ItemDef& item);

inline Coins priceOfAll(Coins each, int count) {
    return each > beyondAnyWallet / count ? beyondAnyWallet : each * count;
}

/// Copies that a shop has on sale.
struct Ware {
    /// The count is meaningless if the ware is endless.
    Stack stack;
    /// Where the stack is stocked; empty if the ware is endless.
    SlotRef slot;
    Coins price = 0;
    /// In the result of `waresOf`, an endless ware's position in the shop's `endless` list.
    int endlessIndex = 0;

    bool isEndless() const { return !slot.container; }
};

/// The shop's stock in slot order, followed by its endless items. Requires an entity that is a shop.
std::vector<Ware> waresOf(const World& world, EntityId shop);

/// The shop's first ware that matches the name, followed by other matching wares of the same item, until they
/// total `count` copies. The cost does not grow with the number of other wares.
std::vector<Ware> waresCalled(const World& world, EntityId shop, const StackName& name, int count);

}  // namespace satchel::core
