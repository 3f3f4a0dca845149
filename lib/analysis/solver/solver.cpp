#include "solver/solver.hpp"

#include "model/undoing.hpp"
#include "relaxation/unknown_fields.hpp"
#include "session/trials.hpp"
#include "solver/real_game_stages.hpp"
#include "solver/relaxed_search_stages.hpp"
#include "solver/solve_context.hpp"

namespace satchel::core {

Value Solution::toValue() const {
    constexpr auto limitNames = std::to_array<std::string_view>({"", "states", "time", "steps"});
    Value value = Value::map().add("status", statusName()).add("plan", Value::listOf(plan));
    if (status == Status::found && !isProvedShortest) {
        value.add("provedShortest", false);
    }
    if (seed) {
        value.add("seed", *seed);
    }
    if (limit != StopReason::none) {
        value.add("limit", limitNames.at(static_cast<std::size_t>(limit)));
    }
    return obstacle.empty() ? value : value.add("obstacle", obstacle);
}

bool isReached(Session& session, EntityId actor, SearchGoal goal) {
    if (goal.condition != nullptr) {
        return session.isReached(*goal.condition, actor);
    }
    const Undoing undoing(session.world());
    return Trials(session, actor)
        .play(
            {.kind = session.language().moves().withPurpose(Purpose::followsARecipe), .recipe = goal.recipe});
}

namespace {

/// Holds the two objects whose methods implement the stages, for one call of `solve`.
class StageImplementations {
public:
    explicit StageImplementations(SolveContext& shared) : context(shared), playing(shared) {}

    /// Returns the stages that search the relaxation. They are constructed on the first call, because their
    /// constructor needs the relaxation, which does not exist until the "reachability" stage has run.
    RelaxedSearchStages& planning() { return planning_ ? *planning_ : planning_.emplace(context); }

    SolveContext& context;
    RealGameStages playing;

private:
    std::optional<RelaxedSearchStages> planning_;
};

/// One row of the table of stages: the stage's settings, and the function that runs the stage.
struct SolverStage {
    SolverStageSettings settings;
    void (*run)(StageImplementations&);
};

using Thoroughness = RelaxedSearchStages::BagSearchThoroughness;

/// The solver's stages, in the order in which they run. Each row has the stage's name, its budget divisor,
/// the proofs that the stage may record, the game that the stage searches, and the function that runs the
/// stage. A divisor of 25 lets each search in the stage visit 1/25 of `SolverOptions::states`.
constexpr auto solverStages = std::to_array<SolverStage>({
    {{"reachability", 1, AllowedProofs::impossibility, SearchedGame::relaxed},
     [](StageImplementations& run) { run.context.buildRelaxation(); }},
    {{"backchained plan", 1, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) { backchainInALargeScene(run.context); }},
    {{"shortest relaxed plan, first try", 20'000, AllowedProofs::both, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().searchForShortest(); }},
    {{"affordability", 25, AllowedProofs::impossibility, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().checkAffordability(); }},
    {{"shortest relaxed plan, second try", 100, AllowedProofs::both, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().searchForShortest(); }},
    {{"any relaxed plan", 25, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().searchForAny(); }},
    {{"shortest relaxed plan, last try", 8, AllowedProofs::both, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().searchForShortest(); }},
    {{"gear", 200, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) { run.planning().searchWithGear(); }},
    {{"small bag, drops reachable anywhere", 8, AllowedProofs::lowerBound, SearchedGame::relaxed},
     [](StageImplementations& run) {
         run.planning().searchWithSmallBag(DropPickupRule::anywhere, Thoroughness::thorough);
     }},
    {{"small bag, late drops", 8, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) {
         run.planning().searchWithSmallBag(DropPickupRule::whereDropped, Thoroughness::dropsLate);
     }},
    {{"small bag, greedy", 25, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) {
         run.planning().searchWithSmallBag(DropPickupRule::whereDropped, Thoroughness::greedy);
     }},
    {{"small bag, drops stay in place", 4, AllowedProofs::lowerBound, SearchedGame::relaxed},
     [](StageImplementations& run) {
         run.planning().searchWithSmallBag(DropPickupRule::whereDropped, Thoroughness::thorough);
     }},
    {{"small bag, last resort", 25, AllowedProofs::nothing, SearchedGame::relaxed},
     [](StageImplementations& run) {
         if (!run.context.hasPlan()) {
             run.planning().searchWithSmallBag(DropPickupRule::anywhere, Thoroughness::greedy);
         }
     }},
    {{"short waits", 20, AllowedProofs::nothing, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchWithShortWaits(); }},
    {{"relevant moves", 3, AllowedProofs::both, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchRelevantMoves(); }},
    {{"relevant listed moves", 6, AllowedProofs::nothing, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchRelevantListedMoves(); }},
    {{"all listed moves", 6, AllowedProofs::nothing, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchAllListedMoves(); }},
    {{"every move", 1, AllowedProofs::both, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchExhaustively(); }},
    {{"shorter plan", 10, AllowedProofs::lowerBound, SearchedGame::real},
     [](StageImplementations& run) { run.playing.searchForShorterPlan(); }},
});

Solution search(Session& session, EntityId actor, SearchGoal goal, const SolverOptions& limits) {
    SolveContext context(session, actor, goal, limits);
    StageImplementations run(context);
    try {
        for (const SolverStage& stage : solverStages) {
            if (limits.triesOnlyRelaxedProofs && !stage.settings.isARelaxedProof()) {
                continue;
            }
            context.beginStage(stage.settings);
            stage.run(run);
            if (context.isSettled()) {
                return context.close(Solution::StopReason::none);
            }
        }
    } catch (const OutOfTime&) {
        return context.close(Solution::StopReason::time);
    }
    return context.close(Solution::StopReason::states);
}

}  // namespace

Solution solve(Session& session, EntityId actor, SearchGoal goal, const SolverOptions& limits) {
    if (isReached(session, actor, goal)) {
        return {Solution::Status::found};
    }
    Solution solution = search(session, actor, goal, limits);
    // The scene may use a schema field whose effect the solver does not model. The solver's proofs cannot be
    // trusted then, so the solution must not claim "impossible" or "shortest". A plan that was found is still
    // valid, because the plan has been replayed by the real rules.
    if (std::string obstacle = whyNothingIsProved(session); !obstacle.empty()) {
        solution.status =
            solution.status == Solution::Status::found ? solution.status : Solution::Status::unknown;
        solution.isProvedShortest = false;
        solution.limit = Solution::StopReason::untriedSteps;
        solution.obstacle = std::move(obstacle);
    }
    return solution;
}

}  // namespace satchel::core
