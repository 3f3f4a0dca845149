#include <gtest/gtest.h>

#include <stdexcept>

#include "solver/solve_context.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

TEST(SolverStages, RecordOnlyTheProofsThatTheirRowAllows) {
    Game game("entities:\n  hero: {inventory: {slots: 1}}\n");
    core::SolveContext context(game.session(), game.session().player(), {}, {});

    context.beginStage({"plans only", 1, core::AllowedProofs::nothing});
    EXPECT_THROW(context.raiseBound(5, false), std::logic_error);
    EXPECT_THROW(context.proveImpossible(), std::logic_error);
    EXPECT_EQ(context.bound(), 1U);

    context.beginStage({"bounds", 1, core::AllowedProofs::lowerBound});
    context.raiseBound(5, false);
    EXPECT_EQ(context.bound(), 5U);
    EXPECT_THROW(context.proveImpossible(), std::logic_error);
    EXPECT_FALSE(context.isSettled());

    context.beginStage({"impossibility", 1, core::AllowedProofs::impossibility});
    EXPECT_THROW(context.raiseBound(6, false), std::logic_error);
    context.proveImpossible();
    EXPECT_TRUE(context.isSettled());
}

}  // namespace
}  // namespace satchel::test
