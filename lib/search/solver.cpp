#include "search/solver.hpp"

#include <algorithm>

#include "search/counting.hpp"
#include "search/explorer.hpp"

namespace satchel::core {
namespace {

bool replays(Session& session, EntityId actor, const Condition& goal, const Words& plan) {
    const Mark start = session.world().mark();
    const bool isValid =
        std::all_of(plan.begin(), plan.end(),
                    [&](const std::string& step) { return playText(session, actor, step); }) &&
        isReached(session, actor, goal);
    session.world().rollBackTo(start);
    return isValid;
}

}  // namespace

// Three searches, each dearer than the one before, and each run only if that one cannot be sure: over counts
// alone; through the rules with the moves that can help; through the rules with every move.
Solution solve(Session& session, EntityId actor, const Condition& goal, const SearchLimits& limits) {
    constexpr std::size_t anyLength = std::numeric_limits<std::size_t>::max();
    const World& world = session.world();
    if (isReached(session, actor, goal)) {
        return {Solution::Status::found};
    }
    const Survey survey(world, actor, goal);
    Budget budget(limits);
    const Estimate estimate = limits.prunes ? estimateByCounting(world, survey, goal, budget) : Estimate{};
    if (estimate.isImpossible) {
        return {Solution::Status::impossible};
    }
    Words plain = estimate.plan;
    for (std::string& step : plain) {
        step = step.substr(0, step.find(" using="));
    }
    for (const Words& plan : {plain, estimate.plan}) {
        if (!plan.empty() && replays(session, actor, goal, plan)) {
            return {Solution::Status::found, plan};
        }
    }

    Solution best;
    if (const Relevance relevance(world, survey); limits.prunes && survey.isMonotone && relevance.isSound()) {
        Explorer pruned(session, actor, goal, survey, &relevance, budget);
        best = pruned.run(anyLength);
        // A plan that needs a move that was left out is no shorter than the first that lacked room.
        const std::size_t leastOtherwise = std::max(pruned.crampedFrom(), estimate.leastSteps);
        if (best.status == Solution::Status::unknown ||
            leastOtherwise >= (best.status == Solution::Status::found ? best.plan.size() : anyLength)) {
            return best;
        }
    }
    const bool hasPlan = best.status == Solution::Status::found;
    const Solution shorter = Explorer(session, actor, goal, survey, nullptr, budget)
                                 .run(hasPlan ? best.plan.size() - 1 : anyLength);
    if (hasPlan && shorter.status != Solution::Status::found) {
        return {shorter.status == Solution::Status::impossible ? Solution::Status::found
                                                               : Solution::Status::unknown,
                best.plan};
    }
    return shorter;
}

}  // namespace satchel::core
