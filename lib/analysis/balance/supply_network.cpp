#include "balance/supply_network.hpp"

#include "rules/prices.hpp"
#include "scenes/audit_settings.hpp"

namespace satchel::core {

SupplyNetwork::SupplyNetwork(const World& world, const Words& given)
    : worths(world),
      odds(world),
      world_(world),
      producers_(world.catalog().items.size()),
      isGathered_(producers_.size()) {
    for (const std::string& entry : given) {
        for (const ItemId item : itemsGivenBy(world.catalog(), entry)) {
            isGathered_[item.index()] = true;
        }
    }
    std::set<LootTableId> tables;
    std::vector<bool> isDropped(isGathered_.size());
    for (const EntityId entity : world.entitiesById()) {
        if (const LootTableId table = world[entity].traits().drops; table && tables.insert(table).second) {
            for (const auto& [item, chances] : odds.of(table)) {
                isDropped[item.index()] = true;
            }
        }
    }
    addWares();
    for (std::size_t index = 0; index < world.catalog().recipes.size(); ++index) {
        addRecipe(RecipeId(index));
    }
    for (Good item = 0; item < isGathered_.size(); ++item) {
        if (isGathered_[item] || isDropped[item]) {
            add({isGathered_[item] ? SupplyWay::Kind::gathered : SupplyWay::Kind::dropped,
                 {},
                 {{item, 1}},
                 {{worths.of(ItemId(item)), 1}}});
        }
    }
}

void SupplyNetwork::add(SupplyWay way) {
    for (const auto& [good, amount] : way.gives) {
        if (producers_[good].empty() || producers_[good].back() != ways_.size()) {
            producers_[good].push_back(ways_.size());
        }
    }
    ways_.push_back(std::move(way));
}

void SupplyNetwork::addWares() {
    std::map<ItemId, Coins> lowest;
    for (const EntityId entity : world_.entitiesById()) {
        const Shop& shop = world_[entity].traits().shop.orEmpty();
        for (const ItemId item :
             world_[entity].isOpenForTrade() ? std::span(shop.endless) : std::span<const ItemId>()) {
            if (const std::optional<Coins> price =
                    world_[item].retired ? std::nullopt : askingPrice(shop, world_[item])) {
                Coins& least = lowest.try_emplace(item, *price).first->second;
                least = std::min(least, *price);
            }
        }
    }
    for (const auto& [item, price] : lowest) {
        add({SupplyWay::Kind::bought, {}, {{item.index(), 1}}, {{static_cast<double>(price)}}});
    }
}

GoodAmounts SupplyNetwork::yieldOf(const Recipe& recipe) {
    GoodAmounts yield;
    for (const StackRecord& stack : recipe.exchange.gives) {
        yield.emplace_back(stack.item.index(), stack.count);
    }
    for (const LootRolls& rolls : recipe.exchange.rolls) {
        for (const auto& [item, one] : odds.of(rolls.table)) {
            yield.emplace_back(item.index(), one.mean * rolls.times);
        }
    }
    return yield;
}

Good SupplyNetwork::goodFor(const Ingredient& input, bool leavesRemainders) {
    if (input.item && !leavesRemainders) {
        return input.item.index();
    }
    const auto [found, isNew] =
        choices_.try_emplace({input.item, input.tag, input.any, leavesRemainders}, producers_.size());
    if (isNew) {
        producers_.emplace_back();
        for (const ItemId item : world_.catalog().itemsMatching(input)) {
            SupplyWay way{SupplyWay::Kind::chosen, {{item.index(), 1}}, {{found->second, 1}}};
            if (const ItemId remainder = leavesRemainders ? world_.catalog().remainderOf(item) : ItemId()) {
                way.gives.emplace_back(remainder.index(), 1);
            }
            add(std::move(way));
        }
    }
    return found->second;
}

void SupplyNetwork::addRecipe(RecipeId id) {
    const Recipe& recipe = world_.catalog()[id];
    const Exchange& exchange = recipe.exchange;
    if (std::ranges::any_of(exchange.gives,
                            [&](const StackRecord& stack) { return world_[stack.item].retired; })) {
        return;
    }
    SupplyWay way{SupplyWay::Kind::crafted,
                  {},
                  yieldOf(recipe),
                  {{static_cast<double>(-exchange.coins), 0, recipe.seconds, 1}},
                  id};
    if (exchange.takes.empty() && exchange.coins == 0) {
        for (const auto& [item, amount] : way.gives) {
            isGathered_[item] = true;
        }
        return;
    }
    for (const Ingredient& input : exchange.takes) {
        way.takes.emplace_back(goodFor(input, !exchange.mayLeave.empty()), input.count);
    }
    add(std::move(way));
}

}  // namespace satchel::core
