#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// What the shops of a scene pay for items.
class Worths {
public:
    /// The world must outlive the object.
    explicit Worths(const World& world);

    struct Sale {
        /// Null if no shop buys the item.
        EntityId shop;
        Coins coins = 0;
    };

    Sale bestSaleOf(ItemId id) const;
    /// The most that any shop pays for the item, or 0.
    double of(ItemId item) const { return static_cast<double>(bestSaleOf(item).coins); }

private:
    const World& world_;
    /// Of the shops that buy anything, and of those that buy each tag, the one that pays the most.
    EntityId buyerOfAll_;
    TextMap<EntityId> buyerByTag_;
};

}  // namespace satchel::core
