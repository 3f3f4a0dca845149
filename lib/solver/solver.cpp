#include "solver/solver.hpp"

#include <algorithm>

#include "session/whole_names.hpp"
#include "solver/count_search.hpp"
#include "solver/explorer.hpp"

namespace satchel::core {
namespace {

bool replays(Session& session, EntityId actor, const Condition& goal, const Words& plan) {
    const Mark start = session.world().mark();
    const bool isValid =
        std::all_of(plan.begin(), plan.end(),
                    [&](const std::string& step) { return playText(session, actor, step); }) &&
        session.isReached(goal, actor);
    session.world().rollBackTo(start);
    return isValid;
}

/// Each stage has more moves than the one before, and looks only for a shorter plan. Without `leastSteps`,
/// only the last is run.
Solution exploreInStages(Session& session, EntityId actor, const Condition& goal, const Survey& survey,
                         std::optional<std::size_t> leastSteps, Budget& budget) {
    using Moves = Explorer::Moves;
    constexpr std::size_t anyLength = std::numeric_limits<std::size_t>::max();
    constexpr std::size_t shareForProof = 10;
    const Relevance relevance(session.world(), survey);
    Solution best{Solution::Status::impossible};
    const auto lengthToBeat = [&] {
        return best.status == Solution::Status::found ? best.plan.size() : anyLength;
    };
    // No plan that needs a move that was left out is shorter than these.
    std::size_t crampedFrom = 0;
    std::size_t doubtfulFrom = leastSteps && survey.isMonotone && !relevance.mayNeedParting() ? anyLength : 0;
    for (const Moves moves : {Moves::helpful, Moves::alsoMakingRoom, Moves::all}) {
        const std::size_t gainFrom = moves == Moves::all ? doubtfulFrom : crampedFrom;
        if ((moves != Moves::all && !leastSteps) ||
            std::max(gainFrom, leastSteps.value_or(0)) >= lengthToBeat()) {
            continue;
        }
        if (moves == Moves::all && best.status == Solution::Status::found) {
            budget.narrowTo(shareForProof);
        }
        Explorer explorer(session, actor, goal, survey, relevance, moves, budget);
        const Solution solution = explorer.run(lengthToBeat() - 1);
        if (solution.status == Solution::Status::unknown) {
            return best.status == Solution::Status::found ? Solution{best.status, best.plan, false}
                                                          : solution;
        }
        best = solution.status == Solution::Status::found ? solution : best;
        crampedFrom = explorer.crampedFrom();
        doubtfulFrom = std::min(doubtfulFrom, explorer.doubtfulFrom());
    }
    return best;
}

}  // namespace

Solution solve(Session& session, EntityId actor, Condition goal, const SearchLimits& limits) {
    const World& world = session.world();
    for (std::vector<Clause>& clauses : goal.alternatives) {
        for (Clause& clause : clauses) {
            clause = withWholeName(world.catalog(), clause);
        }
    }
    if (session.isReached(goal, actor)) {
        return {Solution::Status::found};
    }
    const Survey survey(world, session.economy(), actor, goal);
    const bool prunes = limits.prunes && survey.economy.isComplete() && survey.isUnderstood;
    Budget budget(limits);
    const Estimate estimate = prunes ? estimateByCounting(world, survey, goal, budget) : Estimate{};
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

    return exploreInStages(session, actor, goal, survey,
                           prunes ? estimate.leastSteps : std::optional<std::size_t>(), budget);
}

}  // namespace satchel::core
