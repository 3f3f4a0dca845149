#include "audit/loops/market.hpp"

#include <algorithm>

#include "audit/loops/hook_deals.hpp"
#include "economy/economy.hpp"
#include "economy/side_exchanges.hpp"
#include "rules/prices.hpp"

namespace satchel::core {

namespace {

class MarketBuilder {
public:
    MarketBuilder(const Session& session, ShopLimits shopLimits)
        : session_(session),
          world_(session.world()),
          hasLimits_(shopLimits == ShopLimits::real),
          accounts_(world_) {}

    Market run(double leastDamage) {
        for (const Exchange& exchange : session_.economy().exchanges()) {
            addExchange(exchange);
        }
        addHookDeals(session_, accounts_, leastDamage);
        std::vector<Party> shops;
        for (const EntityId id : world_.entitiesById()) {
            if (world_[id].isOpenForTrade() && id != session_.player()) {
                shops.push_back({id});
            }
        }
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.entity && !item.retired) {
                addUnpacking(id);
            }
            if (item.entity && item.entity->shop && !item.retired) {
                shops.push_back({.blueprint = id});
            }
        });
        bool hasPursesOrStock = false;
        for (const Party shop : shops) {
            for (const ItemId item : termsOf(shop).endless) {
                addBuying(shop, item, false);
            }
            hasPursesOrStock = hasPursesOrStock || termsOf(shop).keeps || stateOf(world_, shop).wallet;
        }
        const bool someKeep = std::ranges::any_of(shops, [&](Party shop) { return termsOf(shop).keeps; });
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.price && !item.quest && (accounts_.isMade(id) || someKeep)) {
                addSelling(shops, id);
            }
        });
        Market market = accounts_.close();
        market.hasPursesOrStock = hasPursesOrStock;
        return market;
    }

private:
    using Limit = MarketAccounts::Limit;

    const Shop& termsOf(Party shop) const { return *profileOf(world_, shop).shop; }
    bool hasPurse(Party shop) const { return hasLimits_ && stateOf(world_, shop).wallet; }

    void addExchange(const Exchange& exchange) {
        const Purpose purpose = exchange.kind->purpose;
        const auto wears = [](const Ingredient& tool) { return tool.wear > 0; };
        const bool isFree =
            exchange.takes.empty() && exchange.coins == 0 && std::ranges::none_of(exchange.keeps, wears);
        const bool isBarred = (exchange.item && world_[exchange.item].quest) ||
                              std::ranges::any_of(exchange.gives, [&](const StackRecord& stack) {
                                  return world_[stack.item].retired;
                              });
        if ((purpose != Purpose::followsARecipe && purpose != Purpose::converts) || isFree || isBarred) {
            return;
        }
        DraftDeal draft{
            {exchange.recipe ? Deal::Kind::craft : Deal::Kind::salvage, exchange.item, exchange.recipe},
            {{accounts_.coins(), exchange.coins}}};
        for (const Ingredient& tool : exchange.keeps) {
            accounts_.wearDown(draft, tool);
        }
        accounts_.giveAll(draft, exchange);
        std::vector<DraftDeal> drafts = {std::move(draft)};
        for (const Ingredient& input : exchange.takes) {
            if (exchange.mayLeave.empty()) {
                accounts_.take(drafts.front(), input);
            } else {
                drafts = withEachRemainderOf(input, drafts);
            }
        }
        for (DraftDeal& variant : drafts) {
            accounts_.add(std::move(variant));
        }
    }

    /// Makes a variant of each draft for each remainder that the input can leave. If that would make too many
    /// variants, each draft gives all of the remainders, which can only add loops.
    std::vector<DraftDeal> withEachRemainderOf(const Ingredient& input,
                                               const std::vector<DraftDeal>& drafts) {
        constexpr std::size_t mostVariants = 64;
        std::map<ItemId, std::vector<ItemId>> itemsByRemainder;
        for (const ItemId item : world_.catalog().itemsMatching(input)) {
            itemsByRemainder[world_.catalog().remainderOf(item)].push_back(item);
        }
        const bool areTooMany = itemsByRemainder.size() * drafts.size() > mostVariants;
        std::vector<DraftDeal> variants;
        for (const DraftDeal& draft : drafts) {
            if (areTooMany) {
                accounts_.take(variants.emplace_back(draft), input);
            }
            for (const auto& [left, items] : itemsByRemainder) {
                if (!areTooMany) {
                    accounts_.take(variants.emplace_back(draft), {.any = items, .count = input.count});
                }
                if (left) {
                    accounts_.giveAll(variants.back(), {.gives = {{left, input.count, {}, {}, {}}}});
                }
            }
        }
        return variants;
    }

    /// A new copy of an item with `entity` brings its contents, and renews whatever its hooks run down.
    void addUnpacking(ItemId item) {
        const EntitySpec& blueprint = *world_[item].entity;
        const Party party{.blueprint = item};
        const Exchange contents = exchangeOfUnpacking(blueprint);
        DraftDeal draft{{.kind = Deal::Kind::unpack, .party = party},
                        {{accounts_.accountOf(Limit::fresh, party), -1}}};
        for (const Limit limit : {Limit::life, Limit::existence, Limit::attachment}) {
            draft.changes[accounts_.accountOf(limit, party)] = 1;
        }
        draft.changes[accounts_.accountOf(Limit::purse, party)] =
            static_cast<double>(blueprint.wallet.value_or(Wallet{}).coins);
        draft.changes[accounts_.accountOf(Limit::health, party)] =
            blueprint.health
                ? std::ceil(std::max(blueprint.health->current, blueprint.health->maximum.value_or(1)))
                : 0;
        const bool staysShut = !blueprint.health && blueprint.hooks.empty() && blueprint.components.empty();
        if (contents.isOpenEnded) {
            draft.changes[accounts_.anything()] = 1;
        }
        if (blueprint.shop && staysShut && contents.rolls.empty()) {
            for (const StackRecord& stack : contents.gives) {
                draft.changes[accounts_.accountOf(Limit::stock, party, stack.item)] += stack.count;
                addBuying(party, stack.item, true);
            }
        } else if (blueprint.lock && !blueprint.lock->open && staysShut) {
            draft.changes[accounts_.accountOf(Limit::locked, party)] = 1;
            addUnlocking(party, contents);
        } else if (!(staysShut && blueprint.holder && !blueprint.holder->canTakeFrom)) {
            accounts_.giveAll(draft, contents);
        }
        accounts_.add(std::move(draft));
    }

    void addUnlocking(Party box, const Exchange& contents) {
        forEachItem(world_, [&](ItemId id, const ItemDef& key) {
            if (key.hasTags(world_[box.blueprint].entity->lock->accepts) && !key.retired) {
                DraftDeal draft{{.kind = Deal::Kind::unpack, .item = id, .party = box, .needs = {{id}}},
                                {{accounts_.accountOf(Limit::locked, box), -1}}};
                // A key with charges counts as free, which can only make the audit look closer.
                draft.changes[id.index()] -= key.use.orEmpty().consume && !key.maxCharges ? 1 : 0;
                accounts_.giveAll(draft, contents);
                accounts_.add(std::move(draft));
            }
        });
    }

    DraftDeal draftOfTrade(Deal::Kind kind, Party shop, ItemId item, Coins toShop) {
        DraftDeal draft{{.kind = kind, .item = item, .party = shop}, {{accounts_.coins(), -toShop}}};
        if (hasPurse(shop)) {
            draft.changes[accounts_.accountOf(Limit::purse, shop)] = static_cast<double>(toShop);
        } else if (stateOf(world_, shop).wallet && toShop > 0) {
            // The shop's hooks may still pay from its wallet.
            draft.changes[accounts_.accountOf(Limit::purse, shop)] =
                profileOf(world_, shop).hooks.empty() && profileOf(world_, shop).components.empty()
                    ? 0
                    : static_cast<double>(toShop);
        }
        return draft;
    }

    void addBuying(Party shop, ItemId item, bool isFromStock) {
        const std::optional<Coins> price =
            world_[item].retired ? std::nullopt : askingPrice(termsOf(shop), world_[item]);
        if (!price) {
            return;
        }
        DraftDeal draft = draftOfTrade(Deal::Kind::buy, shop, item, *price);
        draft.deal.isFromStock = isFromStock;
        // What a shop has bought from the player is not new.
        if (isFromStock && shop.entity) {
            draft.changes[item.index()] = 1;
        } else {
            accounts_.give(draft, {item, 1, {}, {}, {}});
        }
        if (isFromStock && (hasLimits_ || !shop.entity)) {
            draft.changes[accounts_.accountOf(Limit::stock, shop, item)] = -1;
        }
        accounts_.add(std::move(draft));
    }

    void addSelling(std::span<const Party> shops, ItemId item) {
        const auto addSale = [&](Party shop, Coins price) {
            DraftDeal draft = draftOfTrade(Deal::Kind::sell, shop, item, -price);
            accounts_.take(draft, {item});
            if (termsOf(shop).keeps) {
                draft.changes[accounts_.accountOf(Limit::stock, shop, item)] =
                    hasLimits_ || !shop.entity ? 1 : 0;
                addBuying(shop, item, true);
            }
            accounts_.add(std::move(draft));
        };
        // Among the shops of one place that have unlimited coins and do not keep what they buy, only the one
        // that pays most matters.
        std::map<EntityId, std::pair<Coins, Party>> best;
        for (const Party shop : shops) {
            const Coins price = offeredPrice(termsOf(shop), world_[item]).value_or(0);
            if (price > 0 &&
                (termsOf(shop).keeps || hasPurse(shop) || !shop.entity || world_[shop.entity].item)) {
                addSale(shop, price);
            } else if (price > 0) {
                std::pair<Coins, Party>& known = best[standpointFor(world_, shop.entity)];
                known = price > known.first ? std::pair(price, shop) : known;
            }
        }
        for (const auto& [place, offer] : best) {
            addSale(offer.second, offer.first);
        }
    }

    const Session& session_;
    const World& world_;
    bool hasLimits_;
    MarketAccounts accounts_;
};

}  // namespace

Market marketOf(const Session& session, ShopLimits shopLimits, double leastDamage) {
    return MarketBuilder(session, shopLimits).run(leastDamage);
}

}  // namespace satchel::core
