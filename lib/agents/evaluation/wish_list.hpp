#pragma once

#include <map>
#include <set>

#include "session/session.hpp"

namespace satchel::core {

/// What the goal asks for, directly or by way of the recipes and the things that the player has seen.
class WishList {
public:
    /// The items in `settled` have been worn or delivered, and are not asked for again.
    WishList(const Session& session, const std::set<EntityId>& seen, const std::set<ItemId>& settled);

    bool asksFor(ItemId item) const { return counts_.contains(item); }
    /// Whether the player carries fewer copies than are asked for.
    bool lacks(ItemId item) const;
    /// Whether the item is asked for only because it can be sold to pay for a ware.
    bool asksToSell(ItemId item) const { return toSell_.contains(item); }
    bool asksToWear(ItemId item) const { return toWear_.contains(item); }
    bool asksToDeliver(ItemId item, EntityId holder) const { return toDeliver_.contains({item, holder}); }
    /// Whether using an item on the thing may give something that the player lacks.
    bool isWorthPaying(EntityId id) const;

private:
    void askFor(ItemId item, int count);
    void askForGoal(const Clause& clause);
    void askForInputsOf(RecipeId recipe);
    void askForGoodsToSellTo(EntityId shop);
    template <class Test>
    void askForEach(Test isAskedFor);

    const Session& session_;
    const World& world_;
    const std::set<ItemId>& settled_;
    std::map<ItemId, int> counts_;
    std::set<ItemId> toSell_;
    std::set<ItemId> toWear_;
    std::set<std::pair<ItemId, EntityId>> toDeliver_;
};

}  // namespace satchel::core
