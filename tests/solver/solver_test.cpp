#include <gtest/gtest.h>

#include "base/formatted.hpp"
#include "solver/solving.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr const char* smithy = R"(
items:
  nugget: {maxStack: 64}
  ingot: {maxStack: 64}
  block: {maxStack: 64}
  anvil: {}
  bars: {maxStack: 64}
recipes:
  melt: {inputs: [{item: nugget, count: 9}], outputs: [ingot]}
  chip: {inputs: [ingot], outputs: [{item: nugget, count: 9}]}
  press: {inputs: [{item: ingot, count: 9}], outputs: [block]}
  cut: {inputs: [block], outputs: [{item: ingot, count: 9}]}
  anvil: {inputs: [{item: block, count: 3}, {item: ingot, count: 4}], outputs: [anvil]}
  bars: {inputs: [{item: ingot, count: 400}], outputs: [{item: bars, count: 16}]}
entities:
  hero: {inventory: {slots: 64}}
)";

TEST(Solver, FindsTheFewestCrafts) {
    Game game(smithy);
    game.run("add ingot 30\nadd nugget 9");
    EXPECT_EQ(solved(game, "has anvil").plan.size(), 5U);
    EXPECT_EQ(solved(game, "has ingot").plan, Words{});
}

TEST(Solver, ProvesByCountingWhatHasTooManyStatesToList) {
    Game game(smithy);
    game.run("add ingot 399\nadd nugget 8");
    EXPECT_EQ(solved(game, "has bars", {.states = 2000}).statusName(), "impossible");
    game.run("add nugget");
    EXPECT_EQ(solved(game, "has bars").plan, (Words{"craft melt", "craft bars"}));
}

TEST(Solver, NamesTheIngredientsThatMatter) {
    Game game(R"(
items: {oak: {maxStack: 9, tags: [wood]}, ash: {maxStack: 9, tags: [wood]}, stick: {}, sign: {}}
recipes:
  stick: {inputs: [{tag: wood}], outputs: [stick]}
  sign: {inputs: [stick, oak], outputs: [sign]}
entities: {hero: {inventory: {contents: [oak, ash]}}}
)");
    EXPECT_EQ(solved(game, "has sign").plan, (Words{"craft stick using=ash", "craft sign"}));
}

TEST(Solver, WaitsForATickAndMakesRoom) {
    Game game(R"(
items: {egg: {}, rock: {}}
tickSeconds: 5
entities:
  hero: {character: {bagSlots: 1}, inventory: {contents: [rock]}}
  nest: {holder: {canPutInto: false}, inventory: {slots: 1}, hooks: {tick: [add egg]}}
)");
    EXPECT_EQ(solved(game, "has egg").plan, (Words{"drop rock", "wait 5", "take egg from nest"}));
}

TEST(Solver, DropsOnlyAsMuchJunkAsItMust) {
    Game game(smithy);
    game.run("resize 40\nadd ingot 40\nadd bars 2496");
    const Solution solution = solved(game, "has anvil", {.states = 2000});
    EXPECT_EQ(solution.plan.size(), 5U);
    EXPECT_TRUE(solution.isProvedShortest);
    EXPECT_EQ(solved(game, "coins >= 1", {.states = 2000}).statusName(), "impossible");
}

TEST(Solver, SaysUnknownAtItsLimit) {
    Game game("include: [adventure.yaml]");
    const std::string goal = game.value("goal").text();
    EXPECT_EQ(solved(game, goal, {.states = 10}).statusName(), "unknown");
    EXPECT_EQ(solved(game, goal).statusName(), "found");
}

TEST(Solver, UsesAnItemThatOnlyAHookMakesWorthUsing) {
    Game game(R"(
items: {purse: {use: {consume: true, effects: [{type: coins, amount: 5}]}}, toy: {}}
entities:
  hero: {character: {}, wallet: {}, inventory: {contents: [purse]}}
  machine: {container: {}, hooks: {open: [pay -3 to $actor, add toy to $actor]}}
)");
    EXPECT_EQ(solved(game, "has toy").plan, (Words{"use purse", "open machine"}));
    EXPECT_EQ(solved(game, "near loot").plan, Words{"drop purse"});
}

TEST(Solver, CountsChoicesOfIngredientsAgainstItsLimit) {
    std::string items;
    std::string contents;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        items += formatted("herb-{}: {{tags: [herb]}}, ", letter);
        contents += formatted("herb-{}, ", letter);
    }
    Game game(formatted(
        "items: {{{}tea: }}\nrecipes: {{tea: {{inputs: [{{tag: herb, count: 13}}], outputs: [tea]}}}}\n"
        "entities: {{hero: {{inventory: {{slots: 26, contents: [{}]}}}}}}",
        items, contents));
    EXPECT_EQ(solved(game, "fact nothing", {.states = 100}).statusName(), "unknown");
}

}  // namespace
}  // namespace satchel::test
