#pragma once

#include "audit/dead_ends/abstract_move.hpp"
#include "audit/dead_ends/goal_judge.hpp"
#include "audit/dead_ends/tracking.hpp"

// Turns what the searches for dead ends find into scripts that a designer can run.

namespace satchel::core {

/// Plays real steps that make the abstract moves, as far as that is possible without reaching the goal, and
/// returns the steps. The caller rolls the world back.
Words playAbstractMoves(AuditContext& context, Session& session, const Hazards& hazards,
                        const Tracking& tracking, std::span<const AbstractMove> moves);

/// Leaves out steps for as long as the rest still makes the goal impossible.
Words shortenedDeadEnd(Session& session, GoalJudge& judge, Words script);

/// Rewrites a script of the assumed session for the real session, which has no gifts and whose fights take
/// many hits. Returns nullopt if the real session refuses a step.
std::optional<Finding> findingForTheRealScene(AuditContext& context, Session& assumed, const Words& script);

}  // namespace satchel::core
