#include "planning/heuristics.hpp"

#include "planning/relaxed_plan.hpp"

#include <algorithm>

namespace satchel::core {

std::optional<Amount> GoalDistanceEstimator::lowerBound(std::span<const Amount> amounts) {
    StateEquation::Balance balance = equation_.opening(amounts);
    posted_.clear();
    const std::optional<Amount> forced = equation_.postForced(balance, posted_);
    if (!forced) {
        return std::nullopt;
    }
    const auto setFree = [&](bool isFree) {
        for (const auto& [entry, times] : posted_) {
            if (equation_.entries()[entry].cost > 0) {
                achievers_.setFree(equation_.entries()[entry].action, isFree);
            }
        }
    };
    setFree(true);
    achievers_.find(amounts, CheapestAchievers::CostAggregation::costliest);
    setFree(false);
    const std::optional<Amount> chain = achievers_.costOf(relaxation_.goal);
    return chain ? sumOf(*forced, *chain) : chain;
}

std::vector<std::size_t> GoalDistanceEstimator::forcedActions(std::span<const Amount> amounts) {
    StateEquation::Balance balance = equation_.opening(amounts);
    posted_.clear();
    equation_.postForced(balance, posted_);
    std::vector<std::size_t> actions;
    for (const auto& [entry, times] : posted_) {
        if (equation_.entries()[entry].kind == StateEquation::MultiAccountEntry::ModelledOperation::runs) {
            actions.push_back(equation_.entries()[entry].action);
        }
    }
    return actions;
}

std::optional<Amount> GoalDistanceEstimator::guess(std::span<const Amount> amounts) {
    achievers_.find(amounts, CheapestAchievers::CostAggregation::sum);
    if (!achievers_.costOf(relaxation_.goal)) {
        return std::nullopt;
    }
    std::vector<Amount> stock(amounts.begin(), amounts.end());
    std::vector<Need> wants = {{relaxation_.goal}};
    Amount total = 0;
    // The number of iterations is capped, because the cheapest actions for the needs may depend on each other
    // in a cycle, as when ingots are made from nuggets and nuggets from ingots.
    for (std::size_t next = 0; next < wants.size() && next < 16 * relaxation_.actions.size(); ++next) {
        const Need want = wants[next];
        const std::span<const QuantityId> members = relaxation_.membersOf(want.quantity);
        const Amount lacking = want.count - relaxation_.amountOf(want.quantity, stock);
        const QuantityId cheapest = achievers_.cheapestOf(want.quantity);
        if (lacking > 0 && achievers_.costOf(cheapest)) {
            const RelaxedAction& action = achievers_.achieverOf(cheapest);
            const Amount times =
                timesToCover(lacking, std::ranges::find(action.gains, cheapest, &Gain::quantity)->count);
            total = sumOf(total, productOf(action.cost, timesToCover(times, action.mostTimes)));
            applyAction(relaxation_, action, times, {}, stock);
            for (const Need& need : action.needs) {
                wants.push_back(
                    {need.quantity, productOf(need.count, need.isSpent ? times : 1), need.isSpent});
            }
        } else if (lacking > 0) {
            // No usable action produces the missing amount. This rough plan may just have chosen badly, so
            // add a penalty to the estimate instead of reporting the goal as unreachable.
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

const std::vector<std::uint8_t>& GoalDistanceEstimator::wanted(std::span<const Amount> amounts,
                                                               bool mayLose) {
    isWanted_.assign(amounts.size(), 0);
    isWanted_[relaxation_.goal.index()] = 1;
    std::vector<std::uint8_t> isSeen(relaxation_.actions.size());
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
                    const QuantityKind kind = relaxation_[member].kind;
                    const bool mayRunOut =
                        need.isSpent || kind == QuantityKind::at || (mayLose && kind == QuantityKind::held);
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
