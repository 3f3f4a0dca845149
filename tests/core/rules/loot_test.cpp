#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* lootScene = R"(
items:
  coin: {maxStack: 10}
  gem: {maxStack: 10}
  relic: {quest: true}
entities:
  hero: {character: {bagSlots: 1, pickupRadius: 1}}
  a-far: {loot: {item: coin, count: 8}, position: [8, 1, 0]}
  b-near: {loot: {item: coin, count: 6}, position: [3, 0, 0]}
  loot-1: {loot: gem, position: [0, 0.5, 0]}
  cave: {place: {}}
  elsewhere: {loot: coin, at: cave, position: [2, 0, 0]}
)";

TEST(Loot, WalkingTakesWhatFitsNearestToTheStartFirst) {
    Game game(lootScene);
    game.run("walk 10 0 0");
    EXPECT_EQ(game.stacks(), "0: coin ×10");
    EXPECT_EQ(game.loot(), "a-far: coin ×4, elsewhere: coin ×1, loot-1: gem ×1");
    EXPECT_EQ(game.outcome("walk to elsewhere"), "refused not-here");
}

TEST(Loot, LootAtTheStartIsTakenOnlyIfItIsAlsoAtTheEnd) {
    Game game(lootScene);
    game.run("walk 0 0 5");
    EXPECT_EQ(game.stacks(), "");
    game.run("walk 0 0 0.5");
    EXPECT_EQ(game.stacks(), "0: gem ×1");
}

TEST(Loot, DropNamesPilesFromACounterThatSkipsIdsInUse) {
    Game game(lootScene);
    game.run("add coin 5");
    EXPECT_EQ(game.outcome("drop coin 6"), "refused missing-items");
    EXPECT_EQ(game.ask("drop coin 2")["entity"], yaml("loot-2"));
    game.run("clear\nadd relic");
    EXPECT_EQ(game.outcome("drop relic"), "refused quest-item");
}

TEST(Loot, WhatDoesNotFitStaysOnTheGround) {
    Game game(lootScene);
    game.run("take b-near 5");
    EXPECT_EQ(game.outcome("take a-far exact"), "refused no-space");
    EXPECT_EQ(game.ask("take a-far")["count"], yaml("5"));
    EXPECT_EQ(game.outcome("take gem"), "refused no-space");
    EXPECT_EQ(game.loot(), "a-far: coin ×3, b-near: coin ×1, elsewhere: coin ×1, loot-1: gem ×1");
}

}  // namespace
}  // namespace satchel::test
