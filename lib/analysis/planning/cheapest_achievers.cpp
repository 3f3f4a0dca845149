#include "planning/cheapest_achievers.hpp"

#include <algorithm>

namespace satchel::core {

CheapestAchievers::CheapestAchievers(const Relaxation& relaxation)
    : relaxation_(relaxation),
      uses_(relaxation.quantities.size()),
      isFree_(relaxation.actions.size()),
      costOfNeeds_(isFree_.size()),
      unmet_(isFree_.size()),
      achiever_(uses_.size()) {
    for (std::size_t index = 0; index < relaxation.actions.size(); ++index) {
        for (const Need& need : relaxation.actions[index].needs) {
            for (const QuantityId member : relaxation.membersOf(need.quantity)) {
                uses_[member.index()].push_back({index, isNeedMet_.size()});
            }
            isNeedMet_.push_back(0);
        }
    }
}

void CheapestAchievers::offer(std::size_t action) {
    const Amount cost =
        sumOf(costOfNeeds_[action], isFree_[action] != 0 ? 0 : relaxation_.actions[action].cost);
    for (const Gain& gain : relaxation_.actions[action].gains) {
        if (cost < cost_[gain.quantity.index()]) {
            cost_[gain.quantity.index()] = cost;
            achiever_[gain.quantity.index()] = action;
            heap_.emplace_back(cost, gain.quantity);
            std::ranges::push_heap(heap_, std::greater<>());
        }
    }
}

void CheapestAchievers::find(std::span<const Amount> amounts, CostAggregation aggregation,
                             QuantityId banned) {
    const bool addsUp = aggregation == CostAggregation::sum;
    cost_.assign(uses_.size(), plenty + 1);
    if (banned) {
        // `offer` queues a quantity only when an action lowers the quantity's cost. No action can beat a cost
        // of -1, so the banned quantity is never queued, and producing it never meets a need.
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
        if (cost != cost_[quantity.index()]) {
            continue;
        }
        for (const NeedOfAction& use : uses_[quantity.index()]) {
            if (std::exchange(isNeedMet_[use.need], 1) == 0) {
                costOfNeeds_[use.action] = addsUp ? sumOf(costOfNeeds_[use.action], cost) : cost;
                if (--unmet_[use.action] == 0) {
                    offer(use.action);
                }
            }
        }
    }
}

QuantityId CheapestAchievers::cheapestOf(const QuantityId& quantity) const {
    return *std::ranges::min_element(relaxation_.membersOf(quantity), {},
                                     [&](QuantityId member) { return cost_[member.index()]; });
}

std::vector<QuantityId> CheapestAchievers::onCheapestWay(std::span<const Amount> amounts) {
    find(amounts, CostAggregation::sum);
    std::vector<QuantityId> way;
    if (cost_[relaxation_.goal.index()] <= plenty) {
        way.push_back(relaxation_.goal);
    }
    std::vector<bool> isListed(uses_.size());
    for (std::size_t next = 0; next < way.size(); ++next) {
        for (const Need& need : relaxation_.actions[achiever_[way[next].index()]].needs) {
            if (const QuantityId cheapest = cheapestOf(need.quantity);
                relaxation_.amountOf(need.quantity, amounts) < need.count && !isListed[cheapest.index()]) {
                isListed[cheapest.index()] = true;
                way.push_back(cheapest);
            }
        }
    }
    return way;
}

}  // namespace satchel::core
