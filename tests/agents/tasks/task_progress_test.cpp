#include <gtest/gtest.h>

#include "serialization/json.hpp"
#include "support/agent_game.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// `STEPS REWARD OUTCOME` after each.
Words progressOver(Environment& game, const Words& lines) {
    Words all;
    for (const std::string& line : lines) {
        const Value reply = game.answer(line);
        all.emplace_back(trim(
            formatted("{} {} {}", reply["steps"].text(), reply["reward"].text(), reply["outcome"].text())));
    }
    return all;
}

Words progressIn(const std::string& task, const Words& lines) {
    Environment game = agentGame("{include: errand.yaml, goal: has torch, task: {" + task + "}}");
    return progressOver(game, lines);
}

TEST(Tasks, AMilestonePaysOnceAndWinningPaysTheRest) {
    EXPECT_EQ(progressIn("milestones: [has stick, has apple, dead rat]",
                         {"craft whittle", "drop stick", "take stick", "open fridge", "take rag",
                          "craft torch", "look"}),
              (Words{"1 0.25", "2 0", "3 0", "4 0", "5 0", "6 0.75 won", "6 0 won"}));
}

TEST(Tasks, CountEveryStepAndBatchButNoObservation) {
    EXPECT_EQ(
        progressIn("milestones: []", {"dance", "go west", "look", "", R"({"observe": "details"})",
                                      "can craft whittle 2", "can give-up", "craft whittle 3", "{oops"}),
        (Words{"1 0", "2 0", "3 0", "3 0", "3 0", "4 0", "5 0", "8 0", "9 0"}));
}

TEST(Tasks, Endings) {
    EXPECT_EQ(progressIn("maxSteps: 2", {"look", "craft whittle 2"}).back(), "3 0 out-of-steps");
    EXPECT_EQ(
        progressIn("maxSteps: 4, milestones: []", {"craft whittle", "open fridge", "take rag", "craft torch"})
            .back(),
        "4 1 won");
    EXPECT_EQ(progressIn("fail: at yard", {"north"}).back(), "1 0 failed");
    EXPECT_EQ(progressIn("", {"give-up"}).back(), "1 -1 gave-up");
    EXPECT_EQ(progressIn("maxSteps: 2, milestones: [has stick]", {"craft whittle", "give-up", "give-up"}),
              (Words{"1 0.5", "2 -1 gave-up", "2 0 gave-up"}));
    Environment hopeless =
        agentGame("{items: {key: {}}, entities: {hero: {}}, goal: has key, task: {impossible: true}}");
    EXPECT_EQ(progressOver(hopeless, {"give-up"}).back(), "1 1 won");
}

TEST(Tasks, AnAuthorsStepsAreFreeAndResetStartsAgain) {
    Environment game = agentGame("include: errand.yaml", Role::author);
    const std::string look = R"({"step": "look", "role": "player"})";
    EXPECT_EQ(progressOver(game, {look, "add apple", "damage 99", look}),
              (Words{"1 0", "1 0", "1 0 failed", "1 0 failed"}));
    EXPECT_EQ(game.session().outcome().code, Code::over);
    EXPECT_EQ(progressOver(game, {"reset", look}), (Words{"0 0", "1 0"}));
}

TEST(Tasks, FaultyOnesDoNotLoad) {
    EXPECT_NE(loadError("task: {maxSteps: 3}").find("needs a `goal`"), std::string::npos);
    EXPECT_NE(loadError("{include: errand.yaml, task: {fail: has torhc}}").find("did you mean \"torch\""),
              std::string::npos);
    EXPECT_NE(loadError("{include: errand.yaml, task: {impossible: true}}").find("excludes"),
              std::string::npos);
    EXPECT_EQ(Game("include: basics.yaml").outcomeAsPlayer("give-up"), "refused no-effect");
}

}  // namespace

}  // namespace satchel::test
