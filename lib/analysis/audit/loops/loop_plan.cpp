#include "audit/loops/loop_plan.hpp"

#include <algorithm>

#include "model/name_quoting.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

namespace {

/// A new container must be emptied, and used, before the loop sells or spends it.
Loop withContainersEmptiedFirst(const Market& market, Loop loop) {
    for (auto leg = loop.begin(); leg != loop.end(); ++leg) {
        const ItemId container = market.deals[leg->first].party.blueprint;
        const auto spender = std::find_if(loop.begin(), leg, [&](const auto& earlier) {
            return std::ranges::any_of(market.problem.exchanges[earlier.first], [&](const auto& change) {
                return change.first == container.index() && change.second < 0;
            });
        });
        std::rotate(spender, leg, leg + 1);
    }
    return loop;
}

}  // namespace

LoopPlan::LoopPlan(const Session& session, const Market& market, const Loop& loop, const Areas& areas,
                   EntityId area)
    : world(session.world()), home(placeOf(world, session.player())) {
    std::map<Account, double> balance;
    std::map<Account, double> drawn;
    for (const auto& [index, times] : withContainersEmptiedFirst(market, loop)) {
        Leg& leg = legs.emplace_back(Leg{market.deals[index], market.problem.exchanges[index], times});
        for (const EntityId place : areas.placesFor(leg.deal).value_or(std::vector<EntityId>())) {
            leg.place = areas.areaOf(place) == area && (!leg.place || place == home) ? place : leg.place;
        }
        home = leg.place && areas.areaOf(home) != area ? leg.place : home;
        const auto draw = [&](Account account, double count) {
            drawn[account] = std::max(drawn[account], count - balance[account]);
        };
        const auto runs = static_cast<double>(times);
        for (const auto& [account, change] : leg.changes) {
            if (change < 0) {
                draw(account, -static_cast<double>(change) * runs);
            }
        }
        // What the deal needs and then gives back does not show in its changes. A recipe needs it for each
        // batch.
        for (const Ingredient& input : leg.deal.needs) {
            if (input.item) {
                draw(input.item.index(), input.count * (leg.deal.recipe ? runs : 1));
            }
        }
        for (const auto& [account, change] : leg.changes) {
            balance[account] += static_cast<double>(change) * runs;
        }
        if (leg.deal.pool) {
            choices[*leg.deal.pool] = leg.deal.item;
        }
    }
    for (const auto& [account, count] : drawn) {
        if (itemOf(account) || account == market.problem.coins) {
            stake[itemOf(account)] += static_cast<std::int64_t>(std::min(count, limits::magnitude));
        }
    }
    const auto rank = [&](const auto& entry) {
        return std::tuple(entry.second > 0 && market.problem.counts[entry.first],
                          entry.first != market.anything, entry.first == market.problem.coins,
                          drawn.contains(entry.first));
    };
    const Account gained = std::ranges::max_element(balance, {}, rank)->first;
    gain = itemOf(gained);
    gainsAnything = gained == market.anything;
}

ItemId LoopPlan::itemOf(Account account) const {
    const auto choice = choices.find(account);
    return account < world.catalog().items.size() ? ItemId(account)
           : choice != choices.end()              ? choice->second
                                                  : ItemId();
}

std::vector<Definition> LoopPlan::origins() const {
    std::vector<Definition> recipes;
    std::vector<Definition> others;
    for (const Leg& leg : legs) {
        const Deal& deal = leg.deal;
        if (deal.recipe) {
            recipes.push_back({"recipes", world.catalog()[deal.recipe].id});
        }
        if (deal.party.entity && !deal.isATrade()) {
            others.insert(others.begin(), {"entities", world[deal.party.entity].id});
        }
        for (const ItemId item : {deal.item, deal.party.blueprint}) {
            if (item) {
                others.push_back({"items", world[item].id});
            }
        }
    }
    return recipes.empty() ? others : recipes;
}

Census belongingsOf(const World& world, EntityId player) {
    Census census = {{ItemId(), world[player].coins()}};
    for (const ContainerId container : world[player].containers().all) {
        world.forEachStack(container,
                           [&](int /*index*/, const Stack& stack) { census[stack.item] += stack.count; });
    }
    return census;
}

}  // namespace satchel::core
