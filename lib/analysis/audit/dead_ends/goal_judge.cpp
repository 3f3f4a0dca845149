#include "audit/dead_ends/goal_judge.hpp"

#include <algorithm>

#include "model/undoing.hpp"
#include "session/trials.hpp"

namespace satchel::core {

bool leadsToTheGoal(Session& session, const Words& plan) {
    World& world = session.world();
    const Undoing undoing(world);
    Trials trials(session, session.player());
    return session.isGoalReached() || std::ranges::any_of(plan, [&](const std::string& step) {
               const Mark start = world.mark();
               const bool isDone = trials.playText(step);
               if (!isDone) {
                   world.rollBackTo(start);
               }
               return isDone && session.isGoalReached();
           });
}

Solution::Status GoalJudge::judge(Session& session) {
    constexpr std::size_t plansKept = 12;
    constexpr std::size_t divisorForOneSearch = 10;
    if (!session.player()) {
        return Solution::Status::impossible;
    }
    const auto known =
        std::ranges::find_if(plans_, [&](const Words& plan) { return leadsToTheGoal(session, plan); });
    isPlanNew_ = known == plans_.end();
    if (!isPlanNew_) {
        std::rotate(plans_.begin(), known, known + 1);
        return Solution::Status::found;
    }
    Solution solution = context_.search(session, {session.settings().goal->form.get()},
                                        std::min(context_.options.effort / divisorForOneSearch, statesLeft_));
    // Each search builds its own relaxation, so charge for that work too.
    statesLeft_ -= std::min(statesLeft_, solution.states + 1 + session.world().state().entities.size() / 2);
    if (solution.status == Solution::Status::found) {
        plans_.push_front(std::move(solution.plan));
        plans_.resize(std::min(plans_.size(), plansKept));
    } else if (solution.status == Solution::Status::unknown) {
        obstacle_ = "the solver could not tell whether the goal can be reached from some state" +
                    (solution.obstacle.empty() ? "" : formatted(" ({})", solution.obstacle));
    }
    return solution.status;
}

}  // namespace satchel::core
