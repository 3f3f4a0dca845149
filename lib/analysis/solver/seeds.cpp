#include "solver/seeds.hpp"

#include <algorithm>

#include "worlds/generous_world.hpp"

namespace satchel::core {

bool isMoreLootHarmless(const World& world, const SceneFacts& facts) {
    // Extra loot makes a portable box heavier, and keeps the box from being salvaged or sold.
    const auto isCarriedWithLoot = [&](EntityId id) {
        return world[id].rolls && (world[id].item || id == facts.actor);
    };
    return facts.obstacle.empty() && facts.nonMonotonic.empty() && !facts.addsLoosely &&
           std::ranges::none_of(world.entitiesById(), isCarriedWithLoot);
}

bool holdsForEverySeed(Session& generous, EntityId actor, Goal goal, const Solution& solution,
                       const std::function<void()>& checkTime) {
    const World& world = generous.world();
    return solution.status == Solution::Status::impossible &&
           (solution.holdsWithLess || world.catalog().lootTables.empty() ||
            isMoreLootHarmless(
                world, SceneFacts(world, relax(generous, actor, goal, checkTime), actor, goal.condition)));
}

Solution solveForThisSeed(Session& session, EntityId actor, const Condition& goal,
                          const SearchLimits& limits) {
    // The second search only decides whether the answer says "impossible" for every seed or just for this
    // one. It cannot change the status, so it gets a small part of the state limit.
    constexpr std::size_t divisor = 25;
    const Budget budget(limits);
    Solution solution = solve(session, actor, goal, limits);
    if (solution.status != Solution::Status::impossible || !hasChance(session.world())) {
        return solution;
    }
    Session generous = generousCopyOf(session);
    const Solution atBest =
        solve(generous, actor, goal, {limits.states / divisor, budget.timeLeft(), limits.onProgress, false});
    if (!holdsForEverySeed(generous, actor, {&goal}, atBest, [] {})) {
        solution.seed = session.world().seed();
    }
    return solution;
}

}  // namespace satchel::core
