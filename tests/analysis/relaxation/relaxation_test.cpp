#include "relaxation/relaxation.hpp"

#include <gtest/gtest.h>

#include "language/condition_parser.hpp"
#include "session/session.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const std::string mine = R"(
items: {key: {tags: [brass]}, ore: {}, bar: {}, gem: {}, crown: {}, twig: {}}
recipes: {smelt: {inputs: [{item: ore, count: 5}], outputs: [bar]}}
entities:
  hero: {character: {bagSlots: 1}}
  heap: {loot: ore}
  litter: {loot: twig}
  chest: {container: {}, lock: {accepts: brass}, inventory: {contents: [gem]}}
)";

Relaxation relaxationOf(const std::string& scene, const std::string& goal) {
    Game game(scene);
    const Condition condition = parseCondition(goal);
    const std::string before = game.session().hash();
    Relaxation relaxation = relax(game.session(), game.session().player(), {&condition}, [] {});
    EXPECT_EQ(game.session().hash(), before);
    return relaxation;
}

bool reaches(const std::string& scene, const std::string& goal) {
    const Relaxation relaxation = relaxationOf(scene, goal);
    return relaxation[relaxation.goal].isReachable;
}

TEST(Relaxation, RulesOutAnItemThatHasNoSource) {
    EXPECT_TRUE(reaches(mine, "has ore"));
    EXPECT_FALSE(reaches(mine, "has crown"));
}

TEST(Relaxation, OpensALockOnlyIfItsKeyCanBeHad) {
    EXPECT_FALSE(reaches(mine, "has gem"));
    EXPECT_TRUE(reaches(mine + "  hook: {loot: key}\n", "has gem"));
}

TEST(Relaxation, LeavesCountsAndRoomToTheSearches) {
    EXPECT_TRUE(reaches(mine, "has bar"));
    EXPECT_TRUE(reaches(mine, "has ore and has twig"));
}

TEST(Relaxation, TakesAnythingForGrantedAfterAHookThatItDoesNotKnow) {
    const std::string scene = mine + "  lever: {container: {}, hooks: {open: [attach hero wallet]}}\n";
    EXPECT_EQ(relaxationOf(mine, "has crown").unknown, "");
    EXPECT_NE(relaxationOf(scene, "has crown").unknown, "");
    EXPECT_TRUE(reaches(scene, "has crown"));
}

TEST(Relaxation, CutToItsGoalKeepsOnlyTheActionsThatCanHelp) {
    const auto takesTwigs = [](const Relaxation& relaxation) {
        const ItemId twig = Game(mine).session().world().catalog().findItem("twig");
        return std::ranges::any_of(relaxation.actions,
                                   [&](const RelaxedAction& action) { return action.move.item == twig; });
    };
    EXPECT_TRUE(takesTwigs(relaxationOf(mine, "has twig").cutToGoal()));
    EXPECT_FALSE(takesTwigs(relaxationOf(mine, "has ore").cutToGoal()));
}

}  // namespace
}  // namespace satchel::test
