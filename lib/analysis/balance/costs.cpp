#include "balance/costs.hpp"

#include <algorithm>
#include <numeric>

namespace satchel::core {

namespace {

double totalOf(const GoodAmounts& amounts) {
    return std::accumulate(amounts.begin(), amounts.end(), 0.0,
                           [](double sum, const auto& entry) { return sum + entry.second; });
}

}  // namespace

Costs::Costs(const SupplyNetwork& network)
    : network_(network), rank_(network.goods()), cheapest_(network.goods()) {
    // A topological sort. A good on a cycle, or with a by-product, waits for ever, and so does all that takes
    // it.
    std::vector<std::size_t> waitingFor(network.goods());
    std::vector<std::vector<Good>> takers(network.goods());
    std::vector<Good> ready;
    for (Good good = 0; good < network.goods(); ++good) {
        for (const std::size_t way : network.producersOf(good)) {
            waitingFor[good] += network[way].takes.size() +
                                (std::ranges::all_of(network[way].gives,
                                                     [&](const auto& given) { return given.first == good; })
                                     ? 0
                                     : 1);
            for (const auto& [taken, amount] : network[way].takes) {
                takers[taken].push_back(good);
            }
        }
        if (waitingFor[good] == 0) {
            ready.push_back(good);
        }
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        const Good good = ready[next];
        rank_[good] = next + 1;
        cheapest_[good] = cheapestOf(good, true);
        for (const Good taker : takers[good]) {
            if (--waitingFor[taker] == 0) {
                ready.push_back(taker);
            }
        }
    }
}

std::optional<Costs::Cheapest> Costs::cheapestOf(Good good, bool allowsDrops) const {
    std::optional<Cheapest> best;
    for (const std::size_t index : network_.producersOf(good)) {
        const SupplyWay& way = network_[index];
        if ((way.kind == SupplyWay::Kind::dropped && !allowsDrops) ||
            !std::ranges::all_of(way.takes,
                                 [&](const auto& taken) { return cheapest_[taken.first].has_value(); })) {
            continue;
        }
        Expense batch = way.expense;
        for (const auto& [taken, amount] : way.takes) {
            batch.add(cheapest_[taken].value_or(Cheapest{}).expense, amount);
        }
        Expense each;
        each.add(batch, 1 / totalOf(way.gives));
        if (!best || each.isLessThan(best->expense)) {
            best = Cheapest{index, each};
        }
    }
    return best;
}

std::optional<Costs::Plan> Costs::solve(Good wanted, bool allowsDrops) const {
    if (isIndependent(wanted)) {
        const std::optional<Cheapest> best = cheapestOf(wanted, allowsDrops);
        if (!best) {
            return std::nullopt;
        }
        const double batches = 1 / totalOf(network_[best->way].gives);
        Plan plan{{{best->way, batches}}, network_[best->way].takes};
        std::ranges::for_each(plan.independentGoods, [&](auto& taken) { taken.second *= batches; });
        return plan;
    }
    std::map<Good, std::size_t> accountOf = {{wanted, 0}};
    std::set<std::size_t> ways;
    const auto isOfUse = [&](Good good, const SupplyWay& way) {
        return (allowsDrops || good != wanted || way.kind != SupplyWay::Kind::dropped) &&
               std::ranges::all_of(way.takes, [&](const auto& taken) {
                   return !isIndependent(taken.first) || cheapest_[taken.first];
               });
    };
    for (std::vector<Good> open = {wanted}; !open.empty();) {
        const Good good = open.back();
        open.pop_back();
        for (const std::size_t way : network_.producersOf(good)) {
            for (const auto& [taken, amount] : isOfUse(good, network_[way]) && ways.insert(way).second
                                                   ? network_[way].takes
                                                   : GoodAmounts()) {
                if (!isIndependent(taken) && accountOf.try_emplace(taken, accountOf.size()).second) {
                    open.push_back(taken);
                }
            }
        }
    }
    std::vector<LinearProgram::Activity> activities;
    for (const std::size_t way : ways) {
        LinearProgram::Activity& activity =
            activities.emplace_back(LinearProgram::Activity{{}, network_[way].expense});
        for (const auto& [given, amount] : network_[way].gives) {
            if (const auto account = accountOf.find(given); account != accountOf.end()) {
                activity.changes.emplace_back(account->second, amount);
            }
        }
        for (const auto& [taken, amount] : network_[way].takes) {
            if (const std::optional<Cheapest>& known = cheapest_[taken]) {
                activity.expense.add(known->expense, amount);
            } else {
                activity.changes.emplace_back(accountOf.at(taken), -amount);
            }
        }
    }
    const std::optional<std::vector<double>> amounts =
        LinearProgram(accountOf.size(), std::move(activities)).solveFor(0);
    if (!amounts) {
        return std::nullopt;
    }
    Plan plan;
    for (std::size_t column = 0; const std::size_t way : ways) {
        if (const double amount = (*amounts)[column++]; amount > 0) {
            plan.ways.emplace_back(way, amount);
            for (const auto& [taken, each] : network_[way].takes) {
                if (isIndependent(taken)) {
                    plan.independentGoods.emplace_back(taken, each * amount);
                }
            }
        }
    }
    return plan;
}

/// The item that is asked about counts as dropped only if it can be neither bought nor made.
std::optional<Costs::Plan> Costs::planFor(Good item) const {
    std::optional<Plan> plan = solve(item, false);
    const auto isADrop = [&](std::size_t way) { return network_[way].kind == SupplyWay::Kind::dropped; };
    return plan || std::ranges::none_of(network_.producersOf(item), isADrop) ? plan : solve(item, true);
}

std::optional<double> Costs::coinsOf(const std::optional<Plan>& plan) const {
    if (!plan) {
        return std::nullopt;
    }
    Expense total;
    for (const auto& [way, amount] : plan->ways) {
        total.add(network_[way].expense, amount);
    }
    for (const auto& [good, amount] : plan->independentGoods) {
        total.add(cheapest_[good].value_or(Cheapest{}).expense, amount);
    }
    return total.amounts[Expense::coins];
}

std::optional<BillOfMaterials> Costs::billFor(ItemId item, std::size_t mostLines) const {
    const std::optional<Plan> plan = planFor(item.index());
    if (!plan) {
        return std::nullopt;
    }
    BillOfMaterials bill;
    const auto note = [&](const SupplyWay& way, double amount) {
        bill.coins += way.expense.amounts[Expense::coins] * amount;
        bill.seconds += way.expense.amounts[Expense::seconds] * amount;
        if (way.kind == SupplyWay::Kind::crafted) {
            bill.batches[way.recipe] += amount;
        } else if (way.kind != SupplyWay::Kind::chosen) {
            (way.kind == SupplyWay::Kind::bought ? bill.bought : bill.raw)[ItemId(way.gives.front().first)] +=
                amount;
        }
    };
    for (const auto& [way, amount] : plan->ways) {
        note(network_[way], amount);
    }
    // By falling rank, so that all the need for a good is known before the good is made.
    std::map<std::pair<std::size_t, Good>, double, std::greater<>> needs;
    for (const auto& [good, amount] : plan->independentGoods) {
        needs[{rank_[good], good}] += amount;
    }
    const auto isTooLong = [&] {
        return bill.bought.size() + bill.raw.size() + bill.batches.size() > mostLines;
    };
    for (; !needs.empty() && !isTooLong(); needs.erase(needs.begin())) {
        const SupplyWay& way = network_[cheapest_[needs.begin()->first.second].value_or(Cheapest{}).way];
        const double batches = needs.begin()->second / totalOf(way.gives);
        note(way, batches);
        for (const auto& [taken, amount] : way.takes) {
            needs[{rank_[taken], taken}] += amount * batches;
        }
    }
    return isTooLong() ? std::nullopt : std::optional(std::move(bill));
}

}  // namespace satchel::core
