#include <gtest/gtest.h>

#include "planning/backchaining_planner.hpp"
#include "planning/backward_search.hpp"
#include "planning/forward_search.hpp"
#include "planning/polyhedral_cone.hpp"
#include "planning/pricing.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const QuantityId ingots(0);
const QuantityId nuggets(1);
const QuantityId done(2);

/// An ingot breaks into nine nuggets, and nine nuggets make an ingot. The goal is to hold so many nuggets.
Relaxation foundry(Amount ingotsAtStart, Amount nuggetsWanted) {
    Relaxation relaxation;
    relaxation.quantities = {
        {.kind = QuantityKind::held, .item = ItemId(0), .start = ingotsAtStart, .isReachable = true},
        {.kind = QuantityKind::held, .item = ItemId(1), .isReachable = true},
        {.kind = QuantityKind::goal, .isReachable = true},
    };
    relaxation.actions = {
        {.needs = {{ingots, 1, true}}, .gains = {{nuggets, 9}}},
        {.needs = {{nuggets, 9, true}}, .gains = {{ingots, 1}}},
        {.cost = 0, .needs = {{nuggets, nuggetsWanted}}, .gains = {{done}}},
    };
    relaxation.goal = done;
    return relaxation;
}

Amount timesThatAnIngotIsBroken(const std::vector<PlannedAction>& plan) {
    Amount times = 0;
    for (const PlannedAction& step : plan) {
        times += step.action == 0 ? step.times : 0;
    }
    return times;
}

TEST(Planning, BothSearchesFindTheShortestPlan) {
    const Relaxation relaxation = foundry(5, 20);
    const StateEquation balances(relaxation);
    SearchBudget budget({});
    for (const RelaxedSearchResult& answer :
         {searchForward(relaxation, balances, budget), searchBackward(relaxation, balances, budget)}) {
        ASSERT_TRUE(answer.plan);
        EXPECT_EQ(answer.bound, 3U);
        EXPECT_EQ(timesThatAnIngotIsBroken(*answer.plan), 3);
    }
}

TEST(Planning, BackchainingFindsSomePlan) {
    const Relaxation relaxation = foundry(5, 20);
    const auto plan = BackchainingPlanner(relaxation).planForTheGoal();
    ASSERT_TRUE(plan);
    EXPECT_GE(timesThatAnIngotIsBroken(*plan), 3);
}

TEST(Planning, TheForwardSearchExhaustsAGoalThatIsOutOfReach) {
    const Relaxation relaxation = foundry(2, 19);
    SearchBudget budget({});
    EXPECT_EQ(searchForward(relaxation, StateEquation(relaxation), budget).ending, SearchOutcome::exhausted);
}

TEST(Planning, PricingRulesOutOnlyWhatNoConversionCanPayFor) {
    SearchBudget budget({});
    EXPECT_FALSE(isGoalUnaffordable(foundry(100'000, 900'000), budget));
    EXPECT_TRUE(isGoalUnaffordable(foundry(100'000, 900'001), budget));
}

TEST(Planning, TheConeTellsWhetherASumCanBeNegative) {
    // Where x <= 2y, the sum 2y - x is never negative, but y - x can be.
    const auto canBeNegative = [](std::int64_t factorOfY) {
        PolyhedralCone cone;
        const std::size_t x = cone.addVariable();
        const std::size_t y = cone.addVariable();
        cone.requireAtMostZero({{x, 1}, {y, -2}});
        return cone.canBeNegative({{x, -1}, {y, factorOfY}}, [] {});
    };
    EXPECT_EQ(canBeNegative(2), false);
    EXPECT_EQ(canBeNegative(1), true);
}

}  // namespace
}  // namespace satchel::test
