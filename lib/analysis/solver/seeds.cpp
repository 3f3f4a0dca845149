#include "solver/seeds.hpp"

#include <algorithm>

#include "worlds/generous_world.hpp"

namespace satchel::core {

bool isMoreLootHarmless(const World& world, const SceneAnalysis& facts) {
    // Loot that is rolled into a portable container can do harm: the container becomes heavier, and cannot be
    // salvaged or sold until it is empty. Loot that is rolled into the player's own bags takes up room.
    const auto isCarriedWithLoot = [&](EntityId id) {
        return world[id].rolls && (world[id].item || id == facts.actor);
    };
    return facts.obstacle.empty() && facts.nonMonotonic.empty() && !facts.addsLoosely &&
           std::ranges::none_of(world.entitiesById(), isCarriedWithLoot);
}

bool holdsForEverySeed(Session& generous, EntityId actor, SearchGoal goal, const Solution& solution,
                       const std::function<void()>& checkTime) {
    const World& world = generous.world();
    return solution.status == Solution::Status::impossible &&
           (solution.holdsWithLess || world.catalog().lootTables.empty() ||
            isMoreLootHarmless(
                world, SceneAnalysis(world, relax(generous, actor, goal, checkTime), actor, goal.condition)));
}

Solution solveForThisSeed(Session& session, EntityId actor, const Condition& goal,
                          const SolverOptions& limits) {
    // If the goal is impossible with this seed, a second search runs on a copy of the session in which every
    // loot roll gives all that it could. The second search decides only whether the goal is impossible for
    // every seed, and cannot change the status. It therefore gets only a small part of the state limit.
    constexpr std::size_t divisor = 25;
    const SearchBudget budget(limits);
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
