#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* bagScene = R"(
items:
  potion: {maxStack: 5, tags: [drink]}
  ale: {maxStack: 5, tags: [drink]}
  sword: {equip: {slot: mainhand}}
  ring: {maxStack: 3, equip: {slot: ring}}
entities:
  hero: {character: {bagSlots: 3}}
  statue: {position: [4, 0, 0]}
)";

TEST(Bags, AddTopsUpBeforeItStartsANewStack) {
    Game game(bagScene);
    game.run("add potion 3 to 2\nadd potion 4");
    EXPECT_EQ(game.stacks(), "0: potion ×2, 2: potion ×5");
    EXPECT_EQ(game.outcome("add potion 9 exact"), "refused no-space");
    EXPECT_EQ(game.ask("add potion 9")["remainder"], yaml("1"));
    EXPECT_EQ(game.outcome("add potion"), "refused no-space");
}

TEST(Bags, AddToASlotStaysInThatSlot) {
    Game game(bagScene);
    EXPECT_EQ(game.ask("add potion 7 to 1")["remainder"], yaml("2"));
    EXPECT_EQ(game.outcome("add ale to 1"), "refused no-space");
    EXPECT_EQ(game.outcome("add ale to 3"), "refused no-such-slot");
    EXPECT_EQ(game.stacks(), "1: potion ×5");
}

TEST(Bags, AddWearsOneCopyWhileTheSlotIsFree) {
    Game game(bagScene);
    game.run("add ring 2 equip=ring\nadd ring equip=auto\nadd ring equip=auto");
    EXPECT_EQ(game.stacks("hero", "equipment"), "ring1: ring ×1, ring2: ring ×1");
    EXPECT_EQ(game.stacks(), "0: ring ×2");
    EXPECT_EQ(game.ask(R"(add ale source="quest reward")")["source"], yaml("quest reward"));
}

TEST(Bags, OverflowFallsAtTheOwnersFeet) {
    Game game(bagScene);
    game.run("resize 1\nwalk 0 0 9\nadd potion 7 overflow=drop\nadd ale overflow=drop");
    EXPECT_EQ(game.loot(), "loot-1: potion ×2, loot-2: ale ×1");
    EXPECT_EQ(game.at("loot-2/position"), yaml("[0, 0, 9]"));
}

TEST(Bags, RemoveIgnoresDataUnlessItIsGiven) {
    Game game(bagScene);
    game.run(R"(add potion 2 data={"a":1}
        add ale 2
        add potion 2)");
    EXPECT_EQ(game.ask("remove potion 9 data={}")["count"], yaml("2"));
    for (const auto& [step, outcome] : Rows{
             {R"(remove potion data={"a":2})", "refused missing-items"},
             {"remove tag=drink 5 exact", "refused missing-items"},
             {"remove 1 3", "refused missing-items"},
             {"remove 2", "refused empty-slot"},
             {"remove tag=drink 3", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.stacks(), "1: ale ×1");
}

TEST(Bags, MoveMergesSwapsOrMovesByWhatTheSlotHolds) {
    Game game(bagScene);
    game.run("add potion 4 to 0\nadd potion 3 to 1\nadd ale to 2\nmove 1 to 0\nmove 2 to 1");
    EXPECT_EQ(game.stacks(), "0: potion ×5, 1: ale ×1, 2: potion ×2");
    for (const auto& [step, outcome] : Rows{
             {"move 2 to 0", "refused stack-full"},
             {"merge 1 to 2", "refused different-items"},
             {"split 0 1", "refused no-space"},
             {"split 0 1 to 2", "refused slot-occupied"},
             {"move sword to 0", "refused not-found"},
             {"remove 1", "ok"},
             {"split 0 5", "refused invalid-split"},
             {"split 0 4", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.stacks(), "0: potion ×1, 1: potion ×4, 2: potion ×2");
}

TEST(Bags, SortMergesAndOrdersByItemId) {
    Game game(bagScene);
    game.run("resize 5\nadd potion 3 to 0\nadd sword to 1\nadd potion 4 to 3\nadd ale to 4\nsort");
    EXPECT_EQ(game.stacks(), "0: ale ×1, 1: potion ×5, 2: potion ×2, 3: sword ×1");
}

TEST(Bags, ResizeDropsWhatLayPastTheEndAndGivesABag) {
    Game game(bagScene);
    game.run("add ale to 2\nresize 2\nas statue resize 1\nadd sword to statue");
    EXPECT_EQ(game.loot(), "loot-1: ale ×1");
    EXPECT_EQ(game.stacks("statue"), "0: sword ×1");
    game.run("clear statue\nclear statue");
    EXPECT_EQ(game.stacks("statue"), "");
}

}  // namespace
}  // namespace satchel::test
