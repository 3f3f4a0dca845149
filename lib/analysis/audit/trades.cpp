#include "audit/trades.hpp"

#include "economy/economy.hpp"
#include "rules/prices.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

class MarketBuilder {
public:
    explicit MarketBuilder(const Session& session)
        : session_(session), world_(session.world()), isMade_(world_.catalog().items.size()) {
        market_.problem.counts.assign(isMade_.size(), true);
        market_.problem.coins = addAccount(true);
    }

    Market run() {
        for (const Exchange& exchange : session_.economy().exchanges()) {
            addExchange(exchange);
        }
        std::vector<EntityId> shops = world_.entitiesById();
        std::erase_if(shops, [&](EntityId shop) {
            return !world_[shop].isOpenForTrade() || shop == session_.player();
        });
        for (const EntityId shop : shops) {
            purses_[shop] = world_[shop].wallet ? addAccount(false) : 0;
            for (const ItemId item : world_[shop].traits().shop->endless) {
                addBuying(shop, item, {});
            }
        }
        const bool someKeep =
            std::ranges::any_of(shops, [&](EntityId shop) { return world_[shop].traits().shop->keeps; });
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (item.price && !item.quest && (isMade_[id.index()] || someKeep)) {
                addSelling(shops, id);
            }
        });
        return std::move(market_);
    }

private:
    using Account = LoopProblem::Account;
    using Changes = std::map<Account, std::int64_t>;

    Account addAccount(bool counts) {
        market_.problem.counts.push_back(counts);
        return static_cast<Account>(market_.problem.counts.size() - 1);
    }

    void add(const Deal& deal, Changes changes) {
        std::erase_if(changes, [](const auto& change) { return change.second == 0; });
        market_.deals.push_back(deal);
        market_.problem.isAChoice.push_back(deal.purpose == Purpose::arranges);
        market_.problem.exchanges.emplace_back(changes.begin(), changes.end());
    }

    Account accountOf(const Ingredient& input) {
        const std::span<const ItemId> items = world_.catalog().itemsMatching(input);
        if (items.size() == 1) {
            return items.front().index();
        }
        const auto [pool, isNew] = pools_.try_emplace({input.tag, input.any});
        pool->second = isNew ? addAccount(true) : pool->second;
        if (isNew) {
            for (const ItemId item : items) {
                add({.item = item, .pool = pool->second}, {{item.index(), -1}, {pool->second, 1}});
            }
        }
        return pool->second;
    }

    void addExchange(const Exchange& exchange) {
        const Purpose purpose = exchange.kind->purpose;
        const bool isFree = exchange.takes.empty() && exchange.coins == 0;
        const bool isBarred = (exchange.item && world_[exchange.item].quest) ||
                              std::ranges::any_of(exchange.gives, [&](const StackRecord& stack) {
                                  return world_[stack.item].retired;
                              });
        if ((purpose != Purpose::followsARecipe && purpose != Purpose::converts) || isFree || isBarred) {
            return;
        }
        Changes changes = {{market_.problem.coins, exchange.coins}};
        for (const Ingredient& input : exchange.takes) {
            changes[accountOf(input)] -= input.count;
        }
        for (const StackRecord& stack : exchange.gives) {
            changes[stack.item.index()] += stack.count;
            isMade_[stack.item.index()] = true;
        }
        add({purpose, exchange.item, exchange.recipe}, changes);
    }

    Changes payment(EntityId shop, Coins toShop) {
        Changes changes = {{market_.problem.coins, -toShop}};
        return world_[shop].wallet ? Changes{{market_.problem.coins, -toShop}, {purses_[shop], toShop}}
                                   : changes;
    }

    void addBuying(EntityId shop, ItemId item, std::optional<Account> stock) {
        if (const std::optional<Coins> price = world_[item].retired
                                                   ? std::nullopt
                                                   : askingPrice(*world_[shop].traits().shop, world_[item])) {
            Changes changes = payment(shop, *price);
            changes[item.index()] = 1;
            if (stock) {
                changes[*stock] = -1;
            }
            isMade_[item.index()] = true;
            add({.purpose = Purpose::buys, .item = item, .shop = shop, .isFromStock = stock.has_value()},
                changes);
        }
    }

    void addSelling(std::span<const EntityId> shops, ItemId item) {
        // Among the shops that have unlimited coins and do not keep what they buy, only the one that pays
        // most matters.
        std::pair<Coins, EntityId> best;
        const auto addSale = [&](EntityId shop, Coins price) {
            Changes changes = payment(shop, -price);
            changes[item.index()] = -1;
            if (world_[shop].traits().shop->keeps) {
                const Account stock = addAccount(false);
                changes[stock] = 1;
                addBuying(shop, item, stock);
            }
            add({.purpose = Purpose::sells, .item = item, .shop = shop}, changes);
        };
        for (const EntityId shop : shops) {
            const Shop& terms = *world_[shop].traits().shop;
            const Coins price = offeredPrice(terms, world_[item]).value_or(0);
            if (price > 0 && (terms.keeps || world_[shop].wallet)) {
                addSale(shop, price);
            } else if (price > best.first) {
                best = {price, shop};
            }
        }
        if (best.second) {
            addSale(best.second, best.first);
        }
    }

    const Session& session_;
    const World& world_;
    Market market_;
    std::vector<bool> isMade_;
    std::map<EntityId, Account> purses_;
    std::map<std::pair<std::string, std::vector<ItemId>>, Account> pools_;
};

}  // namespace

Market marketOf(const Session& session) {
    return MarketBuilder(session).run();
}

}  // namespace satchel::core
