#pragma once

#include <span>
#include <vector>

#include "moves/move_table.hpp"

namespace satchel::core {

/// Every exchange that a player's moves can make. Each kind of move lists its own.
class Economy {
public:
    Economy(const World& world, const MoveTable& moves);

    /// Whether the world still has the definitions that this economy was built from.
    bool isOf(const World& world) const {
        return catalog_ == world.sharedCatalog() && retired_ == world.globals().retired;
    }
    /// False if some kind of move does not declare what it does.
    bool isComplete() const { return isComplete_; }

    /// The order of the exchanges does not depend on the order of the definitions.
    const std::vector<Exchange>& exchanges() const { return exchanges_; }
    /// The indexes of the exchanges whose first input matches an item in `atHand`, or that have no inputs.
    std::vector<std::size_t> openedBy(std::span<const ItemId> atHand) const {
        return index_.openedBy(atHand, catalog_->items, [](std::size_t /*exchange*/) { return true; });
    }

private:
    Shared<Catalog> catalog_;
    SharedArray<ItemDef> retired_;
    bool isComplete_ = true;
    std::vector<Exchange> exchanges_;
    IngredientIndex<std::size_t> index_;
};

}  // namespace satchel::core
