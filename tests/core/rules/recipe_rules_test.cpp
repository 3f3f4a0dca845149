#include <gtest/gtest.h>

#include "base/formatted.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

std::string kitchenWith(const std::string& recipe, const std::string& contents, int slots = 6) {
    return R"(
items:
  milk: {maxStack: 9, remainder: bucket, tags: [liquid], use: {consume: true, effects: [{type: coins, amount: 1}]}}
  water: {maxStack: 9, tags: [liquid]}
  bucket: {maxStack: 9}
  whisk: {maxStack: 3, maxDurability: 2, tags: [tool], equip: {slot: mainhand}}
  fork: {maxDurability: 5, tags: [tool]}
  cake: {maxStack: 9}
  crumb: {maxStack: 999}
lootTables: {Act 1 Good: {entries: [fork]}, Empty: {}}
recipes: {bake: {)" +
           recipe + R"(}}
entities:
  hero: {character: {}, wallet: {}, inventory: {slots: )" +
           std::to_string(slots) + ", contents: [" + contents + "]}}";
}

TEST(RecipeTools, AToolIsNeededOnceAndKept) {
    Game game(kitchenWith("inputs: [water, {item: whisk, keep: true}], outputs: [cake]",
                          "{item: water, count: 4}"));
    EXPECT_EQ(game.ask("craft bake 3")["missing"], yaml("[{item: whisk, keep: true, need: 1, have: 0}]"));
    game.run("add whisk\nwear whisk\ncraft bake 3");
    EXPECT_EQ(game.stacks(), "0: water ×1, 1: cake ×3");
    game.run("degrade whisk 2");
    EXPECT_EQ(game.outcome("craft bake"), "refused missing-items");
}

TEST(RecipeTools, NoCopyIsBothKeptAndSpent) {
    Game game(kitchenWith("inputs: [{tag: tool, keep: true}, whisk], outputs: [cake]", "whisk"));
    EXPECT_EQ(game.outcome("craft bake"), "refused missing-items");
    game.run("add fork\ncraft bake");
    EXPECT_EQ(game.stacks(), "0: cake ×1, 1: fork ×1");
}

TEST(RecipeTools, OneCopyOfAStackWearsAndASpareTakesOver) {
    Game game(kitchenWith("inputs: [{item: whisk, keep: true, wear: 1.5}], outputs: [cake]",
                          "{item: whisk, count: 2}"));
    game.run("craft bake");
    EXPECT_EQ(game.stacks(), R"(0: whisk ×1, 1: whisk ×1 {"durability":0.5}, 2: cake ×1)");
    EXPECT_EQ(game.outcome("craft bake 4"), "refused broken");
    game.run("craft bake 3");
    EXPECT_EQ(game.stacks(), R"(0: whisk ×1 {"durability":0}, 1: whisk ×1 {"durability":0}, 2: cake ×4)");
}

TEST(RecipeTools, SparesAreSpentLastIfAToolWouldBreak) {
    const auto needing = [](int whisks) {
        return core::formatted(
            "inputs: [{{tag: tool}}, {{item: whisk, count: {}, keep: true, wear: 1}}], outputs: [cake]",
            whisks);
    };
    const std::string bag = "{item: whisk, count: 3}, whisk, fork, fork, fork";
    Game(kitchenWith(needing(1), bag)).run("craft bake 2\nexpect count whisk == 2 and count fork == 3");
    Game(kitchenWith(needing(1), bag)).run("craft bake 4\nexpect count whisk == 3 and count fork == 0");
    Game(kitchenWith(needing(2), bag)).run("craft bake 3\nexpect count whisk == 4 and count fork == 0");
    EXPECT_EQ(Game(kitchenWith(needing(2), bag)).outcome("craft bake 4"), "refused broken");
}

TEST(RecipeTools, UsingChoosesTheToolThatWears) {
    Game game(kitchenWith("inputs: [{tag: tool, keep: true, wear: 1}], outputs: [cake]", "whisk, fork"));
    game.run("craft bake using=fork");
    EXPECT_EQ(game.stacks(), R"(0: whisk ×1, 1: fork ×1 {"durability":4}, 2: cake ×1)");
    EXPECT_EQ(game.value("solve has cake 7")["status"].text(), "found");
    EXPECT_EQ(game.value("solve has cake 8")["status"].text(), "impossible");
}

TEST(Remainders, EachSpentCopyLeavesOneWhichMustFit) {
    Game game(kitchenWith("inputs: [{tag: liquid, count: 3}], outputs: [cake]",
                          "{item: milk, count: 2}, {item: water, count: 2}", 2));
    EXPECT_EQ(game.outcome("craft bake"), "refused no-space");
    EXPECT_EQ(game.outcome("use milk"), "refused no-space");
    game.run("resize 4\ncraft bake\nadd milk\nuse milk");
    EXPECT_EQ(game.stacks(), "0: cake ×1, 1: water ×1, 2: bucket ×3");
}

TEST(RolledOutputs, BatchesRollAsSingleCraftsDoAndNothingRollsAgain) {
    const std::string scene = kitchenWith("outputs: [{item: crumb, count: [1, 3], chance: 0.5}]", "");
    Game game(scene);
    const Value foreseen = game.askAsPlayer("can craft bake 20")["value"];
    EXPECT_TRUE(foreseen["ok"].isTrue());
    EXPECT_TRUE(foreseen["changes"].isNull());
    game.run("craft bake 200");
    const Value made = game.value("count crumb");
    EXPECT_NEAR(made.number(), 200, 50);
    game.run("undo\ncraft bake 50\nreload\ncraft bake 149");
    Game later(game.snapshot());
    later.run("craft bake");
    EXPECT_EQ(later.value("count crumb"), made);
}

TEST(RolledOutputs, WhatDoesNotFitFallsToTheGround) {
    Game game(kitchenWith("outputs: [cake, {table: act 1 good, count: 2}, {table: Empty}]", "", 2));
    game.run("craft bake");
    EXPECT_EQ(game.stacks(), "0: cake ×1, 1: fork ×1");
    EXPECT_EQ(game.loot(), "loot-1: fork ×1");
    EXPECT_EQ(game.value("odds Act 1 Good"), yaml("{fork: {chance: 1, mean: 1}}"));
    EXPECT_EQ(game.outcome("odds craft bake"), "error bad-argument");
}

TEST(RecipeRules, AMistakeNamesItsCause) {
    for (const auto& [recipe, cause] :
         {std::pair("inputs: [{item: whisk, wear: 1}], outputs: [cake]", "applies only to a tool"),
          {"outputs: [{item: cake, table: Empty}]", "exactly one of `item` and `table`"},
          {"outputs: [{item: cake, count: 0}]", "from 1 to 1000000"},
          {"outputs: [{table: Empty, count: 1000000}, {table: Act 1 Good, count: 1000000}]",
           "could pass the limit"}}) {
        EXPECT_NE(loadError(kitchenWith(recipe, "")).find(cause), std::string::npos)
            << loadError(kitchenWith(recipe, ""));
    }
}

TEST(Remainders, AreNotMadeOnceAStepHasRetiredThem) {
    Game game(
        "items: {milk: {remainder: bucket}, bucket: {}, cake: {}}\nrecipes: {bake: {inputs: [milk], outputs: "
        "[cake]}}\n"
        "entities: {hero: {inventory: {slots: 2, contents: [milk]}}}");
    game.run("unregister bucket\ncraft bake");
    EXPECT_EQ(game.stacks(), "0: cake ×1");
}

}  // namespace
}  // namespace satchel::test
