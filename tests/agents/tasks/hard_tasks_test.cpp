#include <gtest/gtest.h>

#include "briefing/details.hpp"
#include "evaluation/built_in_agents.hpp"
#include "evaluation/scores.hpp"
#include "evaluation/whole_plans.hpp"
#include "loose/replies.hpp"
#include "support/agent_game.hpp"
#include "support/game.hpp"
#include "tasks/careful_script.hpp"
#include "tasks/puzzle_scripts.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr std::string_view twoChests = R"(
items: {key: {tags: [key], use: {consume: true}}, ring: {displayName: Ring}, sock: }
entities:
  hero: {character: {}, at: hall}
  hall: {place: {exits: {down: crypt}}}
  crypt: {place: {}}
  pile: {at: hall, loot: key}
  box: {at: hall, container: {}, holder: {transparent: true}, lock: {accepts: key}, inventory: {contents: [sock]}}
  chest: {at: crypt, container: {}, lock: {accepts: key}, inventory: {contents: [ring]}}
goal: has ring
)";

Environment twoChestsWith(const std::string& task) {
    Environment game = agentGame(std::string(twoChests) + "task: " + task);
    game.setLooseness(Looseness::loose, Looseness::exact);
    return game;
}

TEST(Reveal, ShowsOtherPlacesAndHiddenContentsOnlyWhenAskedTo) {
    for (const bool reveals : {false, true}) {
        Environment game = twoChestsWith(reveals ? "{reveal: true}" : "{}");
        const std::string details = toText(detailsOf(game.session(), game.session().player()));
        for (const char* line : {"exit down to crypt", "a place with no exit", "in crypt", "holds Ring ×1"}) {
            EXPECT_EQ(details.find(line) != std::string::npos, reveals) << line;
        }
    }
}

TEST(Greedy, KeepsItsKeyFromALockThatGuardsNothingItWants) {
    Environment game = twoChestsWith("{maxSteps: 5}");
    EXPECT_EQ(playTask(game, {"t"}, builtInAgent("greedy")).outcome, TaskOutcome::won);
}

TEST(Greedy, CraftsSomethingToSellWhenAWareIsTooDear) {
    Environment game = agentGame(R"(
        items: {ore: , gem: {price: 10}, ring: {price: 4}}
        recipes: {cut: {inputs: [ore], outputs: [gem]}}
        entities:
          hero: {character: {}, wallet: {}, inventory: {contents: [ore]}}
          trader: {shop: {}, inventory: {contents: [ring]}}
        goal: has ring
        task: {maxSteps: 3})");
    EXPECT_EQ(playTask(game, {"t"}, builtInAgent("greedy")).outcome, TaskOutcome::won);
}

TEST(PuzzleScripts, WinAPuzzleWithOneAffordableRoute) {
    using Kind = PuzzleGood::Kind;
    const GoodId ore(0);
    const GoodId idol(1);
    RoutePuzzle puzzle{
        {{Kind::material, 2}, {Kind::prize}}, {{PuzzleRoute::Kind::recipe, idol, {{ore, 2}}}}, {1}, {}};
    KeyedDice dice("scripts");
    EXPECT_TRUE(yieldsToAScript(puzzle, dice));
    puzzle[ore].supply = 1;
    EXPECT_FALSE(yieldsToAScript(puzzle, dice));
}

TEST(PuzzleScripts, ACarefulOneLeavesTheOreToThePrizeThatHasNoOtherRoute) {
    using Kind = PuzzleGood::Kind;
    const GoodId ore(0);
    const GoodId hide(1);
    const GoodId idol(2);
    const GoodId crown(3);
    constexpr auto recipe = PuzzleRoute::Kind::recipe;
    RoutePuzzle puzzle{{{Kind::material, 1}, {Kind::material, 3}, {Kind::prize}, {Kind::prize}},
                       {{recipe, idol, {{ore, 1}}}, {recipe, idol, {{hide, 3}}}, {recipe, crown, {{ore, 1}}}},
                       {1},
                       {}};
    KeyedDice dice("scripts");
    EXPECT_TRUE(winsWithCare(puzzle, dice));
    puzzle[hide].supply = 2;
    EXPECT_FALSE(winsWithCare(puzzle, dice));
}

TEST(WholePlans, AreFoundInAReply) {
    const Words plan = {"take key", "go down"};
    for (const char* reply :
         {"take key\r\n\r\ngo down", "9. take key\n10) go down", "- take key\n* go down",
          "Step 1: take key\nStep 2: go down",
          "<think>wait</think>So:\n```text\ntake key\ngo down\n```\nDone.",
          "<answer>look</answer> No: <answer>\n```\n1. take key\n2. go down\n```\n</answer>"}) {
        EXPECT_EQ(planIn(reply), plan) << reply;
    }
    EXPECT_EQ(planIn("<think>take key"), Words());
}

TEST(WholePlans, ArePlayedUntilTheTaskEnds) {
    const auto scoreOf = [](const std::string& reply) {
        Environment game = twoChestsWith("{maxSteps: 6, milestones: [has key]}");
        return scoreReply(game, reply);
    };
    const std::string plan = "grab the key\ngo down\nunlock chest\nopen chest\ntake ring\n";
    EXPECT_EQ(scoreOf(plan + "give-up"), 1);
    EXPECT_EQ(scoreOf("look\nlook\n" + plan), 0.5);
    EXPECT_EQ(scoreOf("give-up\n" + plan), -1);
    EXPECT_EQ(scoreOf("add ring"), 0);
}

TEST(Repeats, CountPlaysForTheRateAndTasksForTheInterval) {
    Scores scores(2);
    for (const char* line :
         {"{id: a, repeat: 2, outcome: won, usage: {cost: 0.1}}",
          "{id: b, repeat: 1, outcome: won, usage: {cost: 0.2}}", "{id: c, repeat: 1, outcome: failed}",
          "{id: a, repeat: 1, outcome: won}", "{id: b, repeat: 2, outcome: failed}",
          "{id: c, repeat: 2, outcome: failed, usage: {tokens: {in: 3, out: null}}}"}) {
        scores.add(TaskResult::from(yaml(line).add("steps", 1).add("turns", Value::list())));
    }
    const Value summary = scores.toValue();
    const Value expected = yaml(
        "{tasks: 3, plays: 6, won: 3, rate: 0.5, passAny: 0.666667, passAll: 0.333333, interval: [0.125334, "
        "0.874666], usage: {cost: 0.3, tokens.in: 3}}");
    for (const Member& member : expected.members()) {
        EXPECT_EQ(summary[member.key], member.value) << member.key;
    }
}

TEST(Usage, ThatIsNoNumberIsTheAgentsError) {
    EXPECT_THROW(readAnswer(R"({"step": "look", "usage": {"tokens": "many"}})"), AgentError);
    EXPECT_THROW(readAnswer(R"({"step": "look", "usage": 5})"), AgentError);
    EXPECT_EQ(readAnswer("{look").step, "{look");
}

}  // namespace
}  // namespace satchel::test
