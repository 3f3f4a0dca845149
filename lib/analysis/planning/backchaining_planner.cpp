#include "planning/backchaining_planner.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

constexpr std::size_t mostActionsTried = 20'000;
constexpr std::size_t deepestNeed = 500;

}  // namespace

BackchainingPlanner::BackchainingPlanner(const Relaxation& relaxation)
    : relaxation_(relaxation),
      achievers_(relaxation),
      producers_(relaxation.quantities.size()),
      ranked_(producers_.size()),
      exits_(producers_.size()),
      amounts_(relaxation.start()),
      isSought_(producers_.size()),
      wornAs_(producers_.size()) {
    achievers_.find(amounts_, CheapestAchievers::CostAggregation::sum);
    for (const QuantityId place : relaxation.allOfKind(QuantityKind::at)) {
        place_ = amounts_[place.index()] > 0 ? place : place_;
    }
    for (std::size_t index = 0; index < relaxation.actions.size(); ++index) {
        for (const Gain& gain : relaxation.actions[index].gains) {
            producers_[gain.quantity.index()].emplace_back(index, gain.count);
        }
        if (const RelaxedAction& action = relaxation.actions[index];
            hasPurpose(action.move.kind, Purpose::wears)) {
            wornAs_[action.needs.front().quantity.index()] = action.gains.front().quantity;
        }
        if (!relaxation.actions[index].goesTo) {
            continue;
        }
        for (const Need& need : relaxation.actions[index].needs) {
            if (relaxation[need.quantity].kind == QuantityKind::at) {
                exits_[need.quantity.index()].push_back(index);
            }
        }
    }
}

QuantityId BackchainingPlanner::prerequisiteOf(const RelaxedAction& action) const {
    QuantityId costliest;
    for (const Need& need : action.needs) {
        Amount atStart = 0;
        for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
            atStart = sumOf(atStart, relaxation_[member].start);
        }
        const QuantityId cheapest =
            atStart < need.count ? achievers_.cheapestOf(need.quantity) : QuantityId();
        if (cheapest && (!costliest || achievers_.costOf(cheapest) > achievers_.costOf(costliest))) {
            costliest = cheapest;
        }
    }
    return costliest;
}

std::optional<std::vector<PlannedAction>> BackchainingPlanner::planForTheGoal() {
    // `obtain` recurses once for each link in a chain of prerequisites (a sword needs an ingot, which needs
    // ore), and gives up beyond the depth `deepestNeed`. To follow a longer chain, take every `stretch`-th
    // link as a waypoint, and reach the waypoints one by one. The last waypoint to be reached is the goal.
    constexpr std::size_t stretch = deepestNeed / 2;
    std::vector<Need> waypoints;
    std::size_t depth = 0;
    for (QuantityId link = relaxation_.goal; link && achievers_.costOf(link) && depth < amounts_.size();
         link = prerequisiteOf(achievers_.achieverOf(link))) {
        if (depth++ % stretch == 0) {
            waypoints.push_back({link});
        }
    }
    const Savepoint start = savepoint();
    const auto reaches = [&](const Need& waypoint) { return advance(std::array{waypoint}, {}).has_value(); };
    std::optional<std::vector<PlannedAction>> found;
    if (!waypoints.empty() && std::all_of(waypoints.rbegin(), waypoints.rend(), reaches)) {
        found.emplace(plan_.begin() + static_cast<std::ptrdiff_t>(start.steps), plan_.end());
    }
    rollBackTo(start);
    return found;
}

std::optional<std::vector<PlannedAction>> BackchainingPlanner::advance(std::span<const Need> needs,
                                                                       std::span<const std::size_t> actions) {
    const Savepoint start = savepoint();
    work_ = 0;
    firstStep_ = start.steps;
    if (std::ranges::all_of(needs, [&](const Need& need) { return obtain(need.quantity, need.count); }) &&
        std::ranges::all_of(actions, [&](std::size_t index) { return run(index, 1); })) {
        return std::vector(plan_.begin() + static_cast<std::ptrdiff_t>(start.steps), plan_.end());
    }
    rollBackTo(start);
    return std::nullopt;
}

void BackchainingPlanner::set(QuantityId quantity, Amount amount) {
    changes_.emplace_back(quantity, std::exchange(amounts_[quantity.index()], amount));
}

void BackchainingPlanner::rollBackTo(const Savepoint& savepoint) {
    for (; changes_.size() > savepoint.changes; changes_.pop_back()) {
        amounts_[changes_.back().first.index()] = changes_.back().second;
    }
    plan_.resize(savepoint.steps);
    place_ = savepoint.place;
}

const std::vector<BackchainingPlanner::Producer>& BackchainingPlanner::achieversOf(QuantityId wanted) {
    std::vector<Producer>& ranked = ranked_[wanted.index()];
    if (!ranked.empty()) {
        return ranked;
    }
    for (const QuantityId member : relaxation_.membersOf(wanted)) {
        ranked.insert(ranked.end(), producers_[member.index()].begin(), producers_[member.index()].end());
    }
    const bool isOfCoins = relaxation_[wanted].kind == QuantityKind::coins;
    std::ranges::stable_sort(ranked, {}, [&](const auto& achiever) {
        const RelaxedAction& action = relaxation_.actions[achiever.first];
        // A free action whose last need is not spent typically models a hook's effect that depends on a
        // condition. The effect may not happen in the real game, so such an action is tried last.
        const bool isDoubtful = action.cost == 0 && !action.needs.empty() && !action.needs.back().isSpent;
        return std::tuple(isDoubtful, isOfCoins ? -achiever.second : 0,
                          achievers_.costOfAction(achiever.first));
    });
    return ranked;
}

bool BackchainingPlanner::obtain(QuantityId wanted, Amount count) {
    const auto lacking = [&] { return count - relaxation_.amountOf(wanted, amounts_); };
    if (lacking() <= 0 || isSought_[wanted.index()] || depth_ > deepestNeed) {
        return lacking() <= 0;
    }
    isSought_[wanted.index()] = true;
    ++depth_;
    const std::vector<Producer>& achievers = achieversOf(wanted);
    for (auto achiever = achievers.begin();
         achiever != achievers.end() && lacking() > 0 && work_ < mostActionsTried; ++achiever) {
        // An achiever is an action that produces `wanted`. Try to run it often enough to cover the whole
        // shortfall. If that attempt fails, halve the number of runs. If even a single run fails, move on to
        // the next achiever.
        for (Amount times = plenty, before = lacking(); times > 0 && lacking() > 0;) {
            times = std::min(times, timesToCover(lacking(), achiever->second));
            const Savepoint start = savepoint();
            if (!run(achiever->first, times) || lacking() >= before) {
                rollBackTo(start);
                times = times > 1 && run(achiever->first, 1) ? times / 2 : 0;
                rollBackTo(start);
            }
            before = lacking();
        }
    }
    --depth_;
    isSought_[wanted.index()] = false;
    return lacking() <= 0;
}

bool BackchainingPlanner::run(std::size_t index, Amount times) {
    const Savepoint start = savepoint();
    const bool isDone = ++work_ < mostActionsTried && runWithWhatItNeeds(index, times);
    if (!isDone) {
        rollBackTo(start);
    }
    return isDone;
}

void BackchainingPlanner::setAside(const Need& need, Amount times, std::vector<ItemId>& items) {
    Amount left = productOf(need.count, times);
    for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
        const Amount there = amounts_[member.index()];
        if (left > 0 && there > 0) {
            set(member, there < plenty ? there - std::min(left, there) : there);
            if (relaxation_[member].item) {
                items.push_back(relaxation_[member].item);
            }
            left -= there;
        }
    }
}

bool BackchainingPlanner::runWithWhatItNeeds(std::size_t index, Amount times) {
    const RelaxedAction& action = relaxation_.actions[index];
    const Amount steps = timesToCover(times, action.mostTimes);
    if (static_cast<Amount>(plan_.size() - firstStep_) + steps > static_cast<Amount>(mostActionsTried)) {
        return false;
    }
    const QuantityId worn =
        hasPurpose(action.move.kind, Purpose::sells)
            ? wornAs_[std::ranges::find(action.needs, true, &Need::isSpent)->quantity.index()]
            : QuantityId();
    if (worn && amounts_[worn.index()] > 0) {
        return false;
    }
    std::vector<QuantityAmount> lent;
    std::vector<ItemId> items;
    QuantityId place;
    // First meet the needs that are not spent (such as a tool), and then the needs that are spent (such as
    // ingredients). Ingredients are deducted as soon as they are obtained, so in the opposite order they
    // would not be available to the actions that get the tool.
    std::vector<Need> needs = action.needs;
    std::ranges::stable_sort(needs, {}, &Need::isSpent);
    for (const Need& need : needs) {
        if (!obtain(need.quantity, productOf(need.count, need.isSpent ? times : 1))) {
            return false;
        }
        place = relaxation_[need.quantity].kind == QuantityKind::at ? need.quantity : place;
        if (need.isSpent) {
            setAside(need, times, items);
        } else if (relaxation_[need.quantity].kind == QuantityKind::held && action.cost > 0 &&
                   amounts_[need.quantity.index()] < plenty) {
            // The player must hold this item but does not spend it, as with a tool. Deduct the item until
            // this loop ends, so that the actions which meet the remaining needs cannot spend it.
            set(need.quantity,
                amounts_[need.quantity.index()] - lent.emplace_back(need.quantity, need.count).second);
        }
    }
    for (const QuantityAmount& loan : lent) {
        set(loan.first, sumOf(amounts_[loan.first.index()], loan.second));
    }
    if (place && !travelTo(place)) {
        return false;
    }
    for (Amount left = times; left > 0; left -= action.mostTimes) {
        plan_.push_back({index, std::min(left, action.mostTimes), items});
    }
    for (const Gain& gain : action.gains) {
        set(gain.quantity, relaxation_[gain.quantity].isFact()
                               ? 1
                               : sumOf(amounts_[gain.quantity.index()], productOf(gain.count, times)));
    }
    place_ = action.goesTo ? action.goesTo : place_;
    return true;
}

bool BackchainingPlanner::travelTo(QuantityId place) {
    // Search breadth-first from the player's place. `ways` maps each place found so far to the previous place
    // on the route, and to the index of the action that travels from there.
    std::map<QuantityId, std::pair<QuantityId, std::size_t>> ways = {{place_, {}}};
    std::vector<QuantityId> open;
    if (place_) {
        open.push_back(place_);
    }
    for (std::size_t next = 0; next < open.size() && !ways.contains(place); ++next) {
        for (const std::size_t index : exits_[open[next].index()]) {
            const RelaxedAction& exit = relaxation_.actions[index];
            const auto isMet = [&](const Need& need) {
                return !need.isSpent && relaxation_.amountOf(need.quantity, amounts_) >= need.count;
            };
            if (std::ranges::all_of(
                    exit.needs,
                    [&](const Need& need) { return need.quantity == open[next] || isMet(need); }) &&
                ways.try_emplace(exit.goesTo, open[next], index).second) {
                open.push_back(exit.goesTo);
            }
        }
    }
    if (!ways.contains(place)) {
        return false;
    }
    const auto first = std::ssize(plan_);
    for (QuantityId at = place; at != place_; at = ways[at].first) {
        plan_.push_back({ways[at].second});
    }
    std::reverse(plan_.begin() + first, plan_.end());
    place_ = place;
    return true;
}

}  // namespace satchel::core
