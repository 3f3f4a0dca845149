#include <gtest/gtest.h>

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
    return playTask(game, "t", [&](Environment& /*game*/, const std::string& /*id*/) {
        return next < steps.size() ? steps[next++] : throw AgentError("it ran out");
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
        R"({"id":"t","outcome":"agent-error","message":"it ran out","reward":0,"steps":3,"optimal":6,"lostAt":null,"turns":[)"
        R"({"said":"","read":null,"ok":false,"reason":null,"error":"syntax"},{"said":"n","read":"go north","ok":true,"reason":null,"error":null},)"
        R"({"said":"go west","read":null,"ok":false,"reason":"no-exit","error":null}]})");
    EXPECT_EQ(TaskResult::from(line).toValue(), line);
}

TEST(Evaluation, TheSolverStandsInForAMissingAnswer) {
    Environment game = agentGame("include: adventure.yaml");
    game.session().requireEndOfTask();
    const TaskResult result = playTask(game, "t", builtInAgent("oracle"));
    EXPECT_EQ(std::tuple(result.outcome, result.steps, result.optimal, result.reward),
              std::tuple(TaskOutcome::won, std::ssize(result.turns), result.steps, 1));
}

TEST(Evaluation, AGoalThatHoldsFromTheStartTakesOneStep) {
    Scores scores;
    scores.add(TaskResult::from(yaml("{id: t, outcome: won, steps: 1, optimal: 0, turns: []}")));
    EXPECT_EQ(scores.toValue()["efficiency"], Value(1));
}

TEST(Evaluation, TheSummary) {
    Scores scores;
    for (const char* line : {"{outcome: won, steps: 8, optimal: 4, turns: [{reason: locked}, {}, {}]}",
                             "{outcome: won, steps: 4, optimal: 4, turns: []}",
                             "{outcome: gave-up, steps: 1, optimal: 10, turns: [{error: syntax}]}",
                             "{outcome: won, steps: 1, impossible: true, turns: []}"}) {
        scores.add(TaskResult::from(yaml(line).add("id", "t")));
    }
    // The interval is that of tables for 3 in 4.
    EXPECT_EQ(
        scores.toValue(),
        yaml(R"({tasks: 4, won: 3, rate: 0.75, interval: [0.300642, 0.954413], efficiency: 0.5, invalid: 0.5,
        byLength: {"4": {tasks: 2, won: 2, rate: 1}, "10": {tasks: 1, won: 0, rate: 0}, impossible: {tasks: 1, won: 1, rate: 1}},
        reasons: {locked: 1, syntax: 1}})"));
}

}  // namespace

}  // namespace satchel::test
