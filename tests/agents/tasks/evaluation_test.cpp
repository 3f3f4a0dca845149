#include <gtest/gtest.h>

#include "environment/task_labels.hpp"
#include "evaluation/built_in_agents.hpp"
#include "evaluation/scores.hpp"
#include "serialization/json.hpp"
#include "support/agent_game.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TaskResult playedWith(const Words& steps, const std::string& keys = "") {
    Environment game = agentGame("include: errand.yaml\n" + keys);
    std::size_t next = 0;
    return playTask(game, {"t"}, [&](Environment& /*game*/, const PlayId& /*play*/) {
        return next < steps.size() ? AgentAnswer{steps[next++]} : throw AgentError("it ran out");
    });
}

TEST(Evaluation, NamesTheTurnThatLostTheGame) {
    const std::string keys =
        "entities: {fridge: {lock: {accepts: iron}}, counter: {target: {accepts: gold}}}\n";
    EXPECT_EQ(
        playedWith({"look", "dance", "take apple", "use key on counter", "hit rat", "n", "give-up"}, keys)
            .lostAt,
        4U);
    EXPECT_EQ(playedWith({"use key on counter"}, keys).lostAt, 1U);
    EXPECT_EQ(playedWith({"look", "give-up"}, keys).lostAt, std::nullopt);
    EXPECT_EQ(playedWith({"look", "n"}, "task: {fail: at yard}").lostAt, 2U);
}

TEST(Evaluation, ABlankAnswerIsAStepAndAResultReadsBack) {
    const Value line = playedWith({"", "n", "go west"}).toValue();
    EXPECT_EQ(
        toJson(line),
        R"({"id":"t","repeat":1,"outcome":"agent-error","message":"it ran out","reward":0,"steps":3,"optimal":6,"lostAt":null,"turns":[)"
        R"({"said":"","read":null,"ok":false,"reason":null,"error":"syntax"},{"said":"n","read":"go north","ok":true,"reason":null,"error":null},)"
        R"({"said":"go west","read":null,"ok":false,"reason":"no-exit","error":null}]})");
    EXPECT_EQ(TaskResult::from(line).toValue(), line);
}

TEST(Evaluation, TheSolverStandsInForAMissingAnswer) {
    Environment game = agentGame("include: adventure.yaml");
    game.session().requireEndOfTask();
    const TaskResult result = playTask(game, {"t"}, builtInAgent("oracle"));
    EXPECT_EQ(std::tuple(result.outcome, result.steps, result.optimal, result.reward),
              std::tuple(TaskOutcome::won, std::ssize(result.turns), result.steps, 1));
}

TEST(Evaluation, AGoalThatHoldsFromTheStartTakesOneStep) {
    Scores scores;
    scores.add(TaskResult::from(yaml("{id: t, outcome: won, steps: 1, optimal: 0, turns: []}")));
    EXPECT_EQ(scores.toValue()["efficiency"], Value(1));
}

TEST(Evaluation, GivingUpCostsOneWhicheverReleaseStoredIt) {
    const TaskResult result = playedWith({"craft whittle", "give-up"}, "task: {milestones: [has stick]}");
    EXPECT_EQ(result.reward, -0.5);
    EXPECT_EQ(TaskResult::from(result.toValue()).reward, -0.5);
    EXPECT_EQ(TaskResult::from(result.toValue().set("reward", 0.5)).reward, -0.5);
}

Environment keyTask(const std::string& goal, const std::string& task) {
    const std::string world = R"(
items: {key: {}, gem: {}}
entities: {hero: {character: {}}, box: {container: {}, inventory: {contents: [key]}}}
)";
    return agentGame(world + "goal: " + goal + "\ntask: {" + task + "}");
}

TEST(Evaluation, ALabelOfImpossibleIsWrongOnlyIfAPlanWins) {
    const auto isWrong = [](const std::string& goal, const std::string& keys) {
        return !faultOfImpossibleLabel(keyTask(goal, "impossible: true, " + keys)).empty();
    };
    EXPECT_TRUE(isWrong("has key", "maxSteps: 2"));
    EXPECT_TRUE(isWrong("not has key", ""));
    EXPECT_FALSE(isWrong("has key", "maxSteps: 1"));
    EXPECT_FALSE(isWrong("has key", "fail: has key"));
    EXPECT_FALSE(isWrong("has gem", ""));
}

TEST(Evaluation, AWrongOptimalIsNotUsed) {
    const auto optimalOf = [](const std::string& goal, const std::string& keys) {
        Environment game = keyTask(goal, "maxSteps: 9, " + keys);
        return playTask(game, {"t"}, builtInAgent("oracle")).optimal;
    };
    EXPECT_EQ(optimalOf("has key", "optimal: 1"), 2);
    EXPECT_EQ(optimalOf("has key", "optimal: 1, plan: [look, open box, take key]"), 2);
    EXPECT_EQ(optimalOf("has gem", "optimal: 1, plan: [take gem]"), std::nullopt);
    Environment game = keyTask("has key", "optimal: 3, plan: [look, open box, take key]");
    const Agent quicker = [](Environment& played, const PlayId& /*play*/) {
        return AgentAnswer{played.session().progress.steps == 0 ? "open box" : "take key"};
    };
    EXPECT_EQ(playTask(game, {"t"}, quicker).optimal, 2);
}

TEST(Evaluation, TheSummary) {
    Scores scores;
    for (const char* line :
         {"{outcome: won, reward: 1, steps: 8, optimal: 4, turns: [{reason: locked}, {}, {}]}",
          "{outcome: won, reward: 1, steps: 4, optimal: 4, turns: []}",
          "{outcome: gave-up, reward: -0.5, steps: 1, optimal: 10, turns: [{error: syntax}]}",
          "{outcome: won, reward: 1, steps: 1, impossible: true, turns: []}"}) {
        scores.add(TaskResult::from(yaml(line).add("id", "t")));
    }
    // The interval is that of tables for 3 in 4.
    EXPECT_EQ(
        scores.toValue(),
        yaml(R"({tasks: 4, won: 3, rate: 0.75, interval: [0.300642, 0.954413], efficiency: 0.5, invalid: 0.5,
        meanReward: 0.625, wrongGiveUps: 1, agentErrors: 0,
        byLength: {"4": {tasks: 2, won: 2, rate: 1}, "10": {tasks: 1, won: 0, rate: 0}, impossible: {tasks: 1, won: 1, rate: 1}},
        reasons: {locked: 1, syntax: 1}})"));
}

}  // namespace

}  // namespace satchel::test
