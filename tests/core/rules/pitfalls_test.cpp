#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* pitfallScene = R"(
items:
  nut: {maxStack: 5, tags: [food], weight: 1}
  anvil: {weight: 8}
  lint: {}
  sack: {entity: {inventory: {slots: 2}}}
  boots: {equip: {slot: feet, modifiers: {speed: {flat: 1}}}}
  horn: {use: {cooldownSeconds: 5, effects: [{type: modify, stat: speed, flat: 2, seconds: 9}]}}
recipes:
  meal: {inputs: [{item: nut}, {tag: food}], outputs: [lint]}
  shred: {inputs: [{item: sack}], outputs: [lint]}
entities:
  hero: {character: {bagSlots: 4}, inventory: {maxWeight: 10}}
  larder: {inventory: {slots: 2, filters: [{tags: [food]}], contents: [nut]}}
  shelf: {inventory: {slots: 2, maxWeight: 4, contents: [nut]}}
)";

TEST(Pitfalls, ASwapChecksTheFilterAndWeightOfBothStacks) {
    Game game(pitfallScene);
    game.run("add anvil");
    for (const auto& [step, outcome] : Rows{
             {"move 0 to larder:0", "refused filtered"},
             {"move larder:0 to 0", "refused filtered"},
             {"move 0 to shelf:0", "refused weight-limit"},
             {"move shelf:0 to 0", "refused weight-limit"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Pitfalls, ARefusedMergeOrAMoveOntoItselfKeepsTheSource) {
    Game game(pitfallScene);
    game.run("add nut 7");
    EXPECT_EQ(game.outcome("merge 1 to 0"), "refused stack-full");
    EXPECT_EQ(game.outcome("merge 1 to 1"), "refused same-stack");
    EXPECT_EQ(game.outcome("move nut to inventory:0"), "refused same-stack");
    EXPECT_EQ(game.stacks(), "0: nut ×5, 1: nut ×2");
}

TEST(Pitfalls, APartialMoveLeavesExactlyTheRemainder) {
    Game game(pitfallScene);
    game.run("add nut 5");
    EXPECT_EQ(game.ask("put nut in shelf")["remainder"], yaml("2"));
    EXPECT_EQ(game.stacks(), "0: nut ×2");
    EXPECT_EQ(game.stacks("shelf"), "0: nut ×4");
}

TEST(Pitfalls, CanAgreesWithTheRealStep) {
    Game game(pitfallScene);
    for (const std::string step :
         {"add nut 12", "add nut", "put nut in shelf", "put nut in shelf", "add sack", "drop nut"}) {
        const Value foretold = game.value("can " + step);
        EXPECT_EQ(game.ask(step), foretold) << step;
    }
}

TEST(Pitfalls, TheHalvesOfASplitHaveTheirOwnDataAndSortKeepsIt) {
    Game game(pitfallScene);
    game.run(R"(add nut 4 data={"maxDurability":5}
        split 0 1 to 3
        degrade 3 1
        sort)");
    EXPECT_NE(game.stacks().find(R"(nut ×3 {"maxDurability":5})"), std::string::npos);
    EXPECT_NE(game.stacks().find(R"(nut ×1 {"durability":4,"maxDurability":5})"), std::string::npos);
}

TEST(Pitfalls, EmptyDataStacksWithNoDataAfterALoad) {
    Game game(pitfallScene, yaml("engine: {inventory: {slots: [{item: nut, data: {}}]}}"));
    game.run(R"(add nut
        reload
        add nut data={"enchantments":[]})");
    EXPECT_EQ(game.stacks(), "0: nut ×3");
}

TEST(Pitfalls, ABagCannotGoInsideItsOwnChild) {
    Game game(pitfallScene);
    game.run("add sack\nadd sack to sack-1\nadd lint to sack-2");
    for (const auto& [step, outcome] : Rows{
             {"put 0 in sack-1", "refused cycle"},
             {"put 0 in sack-2", "refused cycle"},
             {"transfer 0 to sack-2", "refused cycle"},
             {"move sack-2:0 to 0", "refused cycle"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Pitfalls, AChildKeepsToTheLimitOfEveryAncestor) {
    Game game(pitfallScene);
    game.run("add sack\nadd sack to sack-1\nadd anvil");
    EXPECT_EQ(game.ask("add nut 5 to sack-2")["count"], yaml("2"));
    EXPECT_EQ(game.outcome("transfer larder:0 to sack-2"), "refused weight-limit");
}

TEST(Pitfalls, OneCopyDoesNotFillTwoIngredients) {
    Game game(pitfallScene);
    game.run("add nut");
    EXPECT_EQ(game.outcome("craft meal"), "refused missing-items");
}

TEST(Pitfalls, AFilledBoxIsNotUsedUpWithItsContents) {
    Game game(pitfallScene);
    game.run("add sack 2\nadd nut to sack-1\ncraft shred");
    EXPECT_EQ(game.outcome("craft shred"), "refused not-empty");
    EXPECT_EQ(game.stacks("sack-1"), "0: nut ×1");
}

TEST(Pitfalls, LoadingNeitherGrowsBonusesNorClearsCooldowns) {
    Game game(pitfallScene);
    game.run("add boots equip=auto\nadd horn\nuse horn\nwait 1\nreload\nreload");
    EXPECT_EQ(game.at("hero/stats/speed/value"), yaml("3"));
    EXPECT_EQ(game.at("hero/cooldowns"), yaml("{'item:horn': 4}"));
    EXPECT_EQ(game.outcome("use horn"), "refused cooldown");
}

}  // namespace
}  // namespace satchel::test
