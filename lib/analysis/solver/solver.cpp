#include "solver/solver.hpp"

#include "model/undoing.hpp"
#include "relaxation/unknown_fields.hpp"
#include "session/trials.hpp"
#include "solver/case_file.hpp"
#include "solver/planning_stages.hpp"
#include "solver/playing_stages.hpp"

namespace satchel::core {

Value Solution::toValue() const {
    constexpr auto limitNames = std::to_array<std::string_view>({"", "states", "time", "steps"});
    Value value = Value::map().add("status", statusName()).add("plan", Value::listOf(plan));
    if (status == Status::found && !isProvedShortest) {
        value.add("provedShortest", false);
    }
    if (limit != Limit::none) {
        value.add("limit", limitNames.at(static_cast<std::size_t>(limit)));
    }
    return obstacle.empty() ? value : value.add("obstacle", obstacle);
}

bool isReached(Session& session, EntityId actor, Goal goal) {
    if (goal.condition != nullptr) {
        return session.isReached(*goal.condition, actor);
    }
    const Undoing undoing(session.world());
    return Trials(session, actor)
        .play(
            {.kind = session.language().moves().withPurpose(Purpose::followsARecipe), .recipe = goal.recipe});
}

namespace {

Solution search(Session& session, EntityId actor, Goal goal, const SearchLimits& limits) {
    CaseFile file(session, actor, goal, limits);
    try {
        file.open();
        if (file.isSettled()) {
            return file.close(Solution::Limit::none);
        }
        PlanningStages planning(file);
        planning.runQuickOnes();
        planning.runLongOnes();
        if (!file.isSettled()) {
            file.noteThatCountingIsOver();
            runPlayingStages(file);
        }
    } catch (const OutOfTime&) {
        return file.close(Solution::Limit::time);
    }
    return file.close(Solution::Limit::states);
}

}  // namespace

Solution solve(Session& session, EntityId actor, Goal goal, const SearchLimits& limits) {
    if (isReached(session, actor, goal)) {
        return {Solution::Status::found};
    }
    Solution solution = search(session, actor, goal, limits);
    // A plan has been replayed by the real rules, so it stands even where no proof does.
    if (std::string obstacle = whyNothingIsProved(session); !obstacle.empty()) {
        solution.status =
            solution.status == Solution::Status::found ? solution.status : Solution::Status::unknown;
        solution.isProvedShortest = false;
        solution.limit = Solution::Limit::steps;
        solution.obstacle = std::move(obstacle);
    }
    return solution;
}

}  // namespace satchel::core
