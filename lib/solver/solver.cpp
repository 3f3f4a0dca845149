#include "solver/solver.hpp"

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

Solution solve(Session& session, EntityId actor, const Condition& goal, const SearchLimits& limits) {
    if (session.isReached(goal, actor)) {
        return {Solution::Status::found};
    }
    CaseFile file(session, actor, goal, limits);
    try {
        file.open();
        if (file.isSettled()) {
            return file.close(Solution::Limit::none);
        }
        PlanningStages planning(file);
        planning.runQuickOnes();
        planning.runLongOnes();
        runPlayingStages(file);
    } catch (const OutOfTime&) {
        return file.close(Solution::Limit::time);
    }
    return file.close(Solution::Limit::states);
}

}  // namespace satchel::core
