#include "balance/worths.hpp"

#include "rules/prices.hpp"

namespace satchel::core {

Worths::Worths(const World& world) : world_(world) {
    for (const EntityId id : world.entitiesById()) {
        if (!world[id].isOpenForTrade()) {
            continue;
        }
        const Shop& shop = *world[id].traits().shop;
        const auto outbid = [&](EntityId& best) {
            best = !best || shop.buyback > world[best].traits().shop->buyback ? id : best;
        };
        if (!shop.buys) {
            outbid(buyerOfAll_);
        }
        for (const std::string& tag : shop.buys.value_or(Words())) {
            outbid(buyerByTag_[tag]);
        }
    }
}

Worths::Sale Worths::bestSaleOf(ItemId id) const {
    const ItemDef& item = world_[id];
    Sale best;
    const auto ask = [&](EntityId shop) {
        const std::optional<Coins> offer = shop && !item.quest && !item.retired
                                               ? offeredPrice(*world_[shop].traits().shop, item)
                                               : std::nullopt;
        best = offer && (!best.shop || *offer > best.coins) ? Sale{shop, *offer} : best;
    };
    ask(buyerOfAll_);
    for (const std::string& tag : item.tags) {
        if (const auto buyer = buyerByTag_.find(tag); buyer != buyerByTag_.end()) {
            ask(buyer->second);
        }
    }
    return best;
}

}  // namespace satchel::core
