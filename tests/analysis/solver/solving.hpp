#pragma once

#include <gtest/gtest.h>

#include "language/condition_parser.hpp"
#include "session/session.hpp"
#include "solver/solver.hpp"
#include "support/game.hpp"

namespace satchel::test {

/// Checks that the world is left as it was, and that a plan replays.
inline core::Solution solved(Game& game, const std::string& goal, const core::SolverOptions& limits = {}) {
    const std::string before = game.session().hash();
    const core::Condition condition = core::parseCondition(goal);
    core::Solution solution = solve(game.session(), game.session().player(), condition, limits);
    EXPECT_EQ(game.session().hash(), before);
    if (solution.status == core::Solution::Status::found) {
        core::Session replay = game.session();
        for (const std::string& step : solution.plan) {
            EXPECT_TRUE(replay.runText(step, core::Role::player).isDone()) << step;
        }
        EXPECT_TRUE(replay.isReached(condition, replay.player())) << core::joinWith(solution.plan, "; ");
    }
    return solution;
}

}  // namespace satchel::test
