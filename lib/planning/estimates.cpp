#include "planning/estimates.hpp"

#include "planning/relaxed_plan.hpp"

#include <algorithm>

namespace satchel::core {

Estimates::Estimates(const Relaxation& relaxation, const Tally& tally)
    : relaxation_(relaxation),
      tally_(tally),
      producers_(relaxation.producers()),
      uses_(relaxation.quantities.size()),
      ownCost_(relaxation.actions.size()),
      costOfNeeds_(ownCost_.size()),
      unmet_(ownCost_.size()),
      supplier_(uses_.size()) {
    for (std::size_t index = 0; index < relaxation.actions.size(); ++index) {
        for (const Need& need : relaxation.actions[index].needs) {
            for (const QuantityId member : relaxation.membersOf(need.quantity)) {
                uses_[member.index()].push_back({index, isNeedMet_.size()});
            }
            isNeedMet_.push_back(0);
        }
    }
}

void Estimates::offer(std::size_t action) {
    const Amount cost = sumOf(costOfNeeds_[action], ownCost_[action]);
    for (const Gain& gain : relaxation_.actions[action].gains) {
        if (cost < cost_[gain.quantity.index()]) {
            cost_[gain.quantity.index()] = cost;
            supplier_[gain.quantity.index()] = action;
            heap_.emplace_back(cost, gain.quantity);
            std::ranges::push_heap(heap_, std::greater<>());
        }
    }
}

void Estimates::findSuppliers(std::span<const Amount> amounts, bool addsUp, QuantityId banned) {
    cost_.assign(uses_.size(), plenty + 1);
    if (banned) {
        // No offer can beat this, so none passes it on.
        cost_[banned.index()] = -1;
    }
    heap_.clear();
    for (std::size_t index = 0, use = 0; index < unmet_.size(); ++index) {
        unmet_[index] = 0;
        costOfNeeds_[index] = 0;
        for (const Need& need : relaxation_.actions[index].needs) {
            const bool isMet = relaxation_.amountOf(need.quantity, amounts) >= need.count;
            isNeedMet_[use++] = isMet ? 1 : 0;
            unmet_[index] += isMet ? 0 : 1;
        }
        if (unmet_[index] == 0) {
            offer(index);
        }
    }
    while (!heap_.empty() && (addsUp || heap_.front().second != relaxation_.goal)) {
        std::ranges::pop_heap(heap_, std::greater<>());
        const auto [cost, quantity] = heap_.back();
        heap_.pop_back();
        for (const Use& use :
             cost == cost_[quantity.index()] ? std::span(uses_[quantity.index()]) : std::span<Use>()) {
            if (std::exchange(isNeedMet_[use.need], 1) == 0) {
                costOfNeeds_[use.action] = addsUp ? sumOf(costOfNeeds_[use.action], cost) : cost;
                if (--unmet_[use.action] == 0) {
                    offer(use.action);
                }
            }
        }
    }
}

std::optional<Amount> Estimates::lowerBound(std::span<const Amount> amounts) {
    Tally::Balance balance = tally_.opening(amounts);
    posted_.clear();
    const std::optional<Amount> forced = tally_.postForced(balance, posted_);
    if (!forced) {
        return std::nullopt;
    }
    std::ranges::transform(relaxation_.actions, ownCost_.begin(), &RelaxedAction::cost);
    for (const auto& [entry, times] : posted_) {
        if (tally_.entries()[entry].cost > 0) {
            ownCost_[tally_.entries()[entry].action] = 0;
        }
    }
    findSuppliers(amounts, false);
    const Amount chain = cost_[relaxation_.goal.index()];
    return chain > plenty ? std::nullopt : std::optional(sumOf(*forced, chain));
}

QuantityId Estimates::cheapestOf(const QuantityId& quantity) const {
    return *std::ranges::min_element(relaxation_.membersOf(quantity), {},
                                     [&](QuantityId member) { return cost_[member.index()]; });
}

std::vector<std::size_t> Estimates::forcedActions(std::span<const Amount> amounts) {
    Tally::Balance balance = tally_.opening(amounts);
    posted_.clear();
    tally_.postForced(balance, posted_);
    std::vector<std::size_t> actions;
    for (const auto& [entry, times] : posted_) {
        if (tally_.entries()[entry].role == Tally::Entry::Role::runs) {
            actions.push_back(tally_.entries()[entry].action);
        }
    }
    return actions;
}

std::vector<QuantityId> Estimates::onCheapestWay(std::span<const Amount> amounts) {
    std::ranges::transform(relaxation_.actions, ownCost_.begin(), &RelaxedAction::cost);
    findSuppliers(amounts, true);
    std::vector<QuantityId> way(cost_[relaxation_.goal.index()] > plenty ? 0 : 1, relaxation_.goal);
    std::vector<bool> isListed(uses_.size());
    for (std::size_t next = 0; next < way.size(); ++next) {
        for (const Need& need : relaxation_.actions[supplier_[way[next].index()]].needs) {
            if (const QuantityId cheapest = cheapestOf(need.quantity);
                relaxation_.amountOf(need.quantity, amounts) < need.count && !isListed[cheapest.index()]) {
                isListed[cheapest.index()] = true;
                way.push_back(cheapest);
            }
        }
    }
    return way;
}

bool Estimates::hasWayWithout(std::span<const Amount> amounts, QuantityId banned) {
    findSuppliers(amounts, false, banned);
    return cost_[relaxation_.goal.index()] <= plenty;
}

std::optional<Amount> Estimates::guess(std::span<const Amount> amounts) {
    std::ranges::transform(relaxation_.actions, ownCost_.begin(), &RelaxedAction::cost);
    findSuppliers(amounts, true);
    if (cost_[relaxation_.goal.index()] > plenty) {
        return std::nullopt;
    }
    std::vector<Amount> stock(amounts.begin(), amounts.end());
    std::vector<Need> wants = {{relaxation_.goal}};
    Amount total = 0;
    // Suppliers may form a circle.
    for (std::size_t next = 0; next < wants.size() && next < 8 * isNeedMet_.size(); ++next) {
        const Need want = wants[next];
        const std::span<const QuantityId> members = relaxation_.membersOf(want.quantity);
        const Amount lacking = want.count - relaxation_.amountOf(want.quantity, stock);
        const QuantityId cheapest = cheapestOf(want.quantity);
        if (lacking > 0 && cost_[cheapest.index()] <= plenty) {
            const RelaxedAction& action = relaxation_.actions[supplier_[cheapest.index()]];
            const Amount times =
                timesToCover(lacking, std::ranges::find(action.gains, cheapest, &Gain::quantity)->count);
            total = sumOf(total, productOf(action.cost, timesToCover(times, action.mostTimes)));
            applyAction(relaxation_, action, times, {}, stock);
            for (const Need& need : action.needs) {
                wants.push_back(
                    {need.quantity, productOf(need.count, need.isSpent ? times : 1), need.isSpent});
            }
        } else if (lacking > 0) {
            // Some other supplier will have to do.
            total = sumOf(total, std::ssize(relaxation_.actions));
        }
        Amount left = want.isSpent ? want.count : 0;
        for (const QuantityId member : members) {
            const Amount taken = std::min(left, stock[member.index()]);
            stock[member.index()] -= taken;
            left -= taken;
        }
    }
    return total;
}

const std::vector<std::uint8_t>& Estimates::wanted(std::span<const Amount> amounts, bool mayLose) {
    isWanted_.assign(uses_.size(), 0);
    isWanted_[relaxation_.goal.index()] = 1;
    std::vector<std::uint8_t> isSeen(unmet_.size());
    for (std::vector<QuantityId> open = {relaxation_.goal}; !open.empty();) {
        const QuantityId quantity = open.back();
        open.pop_back();
        for (const std::size_t index : producers_[quantity.index()]) {
            if (std::exchange(isSeen[index], 1) != 0) {
                continue;
            }
            for (const Need& need : relaxation_.actions[index].needs) {
                const Amount there = relaxation_.amountOf(need.quantity, amounts);
                for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
                    const Quantity::Kind kind = relaxation_[member].kind;
                    const bool mayRunOut = need.isSpent || kind == Quantity::Kind::at ||
                                           (mayLose && kind == Quantity::Kind::held);
                    if (there < (mayRunOut ? plenty : need.count) &&
                        std::exchange(isWanted_[member.index()], 1) == 0) {
                        open.push_back(member);
                    }
                }
            }
        }
    }
    return isWanted_;
}

}  // namespace satchel::core
