#pragma once

#include <deque>

#include "audit/audit_context.hpp"

namespace satchel::core {

/// Whether the goal holds after some step of the plan. Refused steps are skipped, because earlier play may
/// have made them unnecessary. The world is left as it was.
bool leadsToTheGoal(Session& session, const Words& plan);

/// Tells whether the scene's goal can still be reached. It tries the plans that have worked before it asks
/// the solver, and it limits the states that the solver visits for all the questions together.
class GoalJudge {
public:
    explicit GoalJudge(AuditContext& context) : context_(context), statesLeft_(context.options.effort) {}

    Solution::Status judge(Session& session);
    /// The plan that the last call of `judge` returned `found` for, and whether the solver has just found it.
    const Words& plan() const { return plans_.front(); }
    bool isPlanNew() const { return isPlanNew_; }
    /// Why the last `unknown` answer was unknown.
    const std::string& obstacle() const { return obstacle_; }
    bool isSpent() const { return statesLeft_ == 0; }

private:
    AuditContext& context_;
    /// The most recently useful plan comes first.
    std::deque<Words> plans_;
    bool isPlanNew_ = false;
    std::string obstacle_;
    std::size_t statesLeft_;
};

}  // namespace satchel::core
