#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* gridScene = R"(
items:
  pole: {width: 3, height: 1, equip: {slot: mainhand}}
  staff: {width: 1, height: 3, equip: {slot: mainhand}}
  crate: {width: 2, height: 2}
  gem: {maxStack: 5}
entities:
  hero: {character: {}, inventory: {grid: {columns: 3, rows: 3}}}
  case: {inventory: {grid: {columns: 3, rows: 1}, overrides: {crate: {height: 1}, gem: {maxStack: 9}}}}
  old: {inventory: {grid: {}, nextId: 999999999999999}}
)";

TEST(Grids, AStackTurnsOnlyWhenTheWholeGridHasNoRoomUnturned) {
    Game game(gridScene);
    game.run("add gem to 2,0\nadd pole");
    EXPECT_EQ(game.stacks(), "s1: gem ×1 at 2,0, s2: pole ×1 at 0,1");
    game.run("move s2 to 0,0 rotated=true\nadd pole");
    EXPECT_EQ(game.stacks(), "s1: gem ×1 at 2,0, s2: pole ×1 at 0,0 rotated, s3: pole ×1 at 1,0 rotated");
}

TEST(Grids, ABlockedMoveSaysWhy) {
    Game game(gridScene);
    game.run("add crate\nadd pole");
    EXPECT_EQ(game.ask("move s1 to 2,0")["detail"], yaml("bounds"));
    EXPECT_EQ(game.ask("move s1 to 0,1")["detail"], yaml("overlap"));
    for (const auto& [step, outcome] : Rows{
             {"rotate s2", "refused blocked"},
             {"move s1 to 1,0", "ok"},
             {"move s9 to 0,0", "refused not-found"},
             {"move 0,0 to 1,1", "refused empty-slot"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Grids, IdsAreNeverReusedAndRefusalsSpendNone) {
    Game game(gridScene);
    game.run("add gem\nremove s1");
    EXPECT_EQ(game.outcome("add gem 46"), "refused no-space");
    EXPECT_EQ(game.ask("add gem 2")["stack"], yaml("s2"));
    EXPECT_EQ(game.ask("split s2 1")["stack"], yaml("s3"));
    EXPECT_EQ(game.outcome("add gem 6 to old"), "refused id-limit");
    EXPECT_EQ(game.outcome("add gem 5 to old"), "ok");
    EXPECT_EQ(game.outcome("add pole to old"), "refused id-limit");
}

TEST(Grids, FirstToLastIsOldestToNewest) {
    Game game(gridScene);
    game.run("add gem 2 to 2,2\nadd gem 2 to 0,0\nadd gem 4\nremove gem 1");
    EXPECT_EQ(game.stacks(), "s1: gem ×4 at 2,2, s2: gem ×3 at 0,0");
}

TEST(Grids, SortRepacksLargestFirst) {
    Game game(gridScene);
    game.run("add gem 2 to 0,0\nadd gem 2 to 1,0\nadd crate\nsort");
    EXPECT_EQ(game.at("hero/inventory/stacks/0"),
              yaml("{id: s1, item: gem, count: 4, x: 2, y: 0, rotated: false}"));
    EXPECT_NE(game.stacks().find("crate ×1 at 0,0"), std::string::npos);
}

TEST(Grids, OverridesHoldOnlyInTheirContainer) {
    Game game(gridScene);
    game.run(R"(add crate to case
        add gem 9 to case
        transfer case:s2 to inventory
        take crate from case)");
    EXPECT_EQ(game.stacks(), "s1: gem ×5 at 0,0, s2: gem ×4 at 1,0, s3: crate ×1 at 0,1");
}

TEST(Grids, WhatWasWornTakesTheFirstFreeRoom) {
    Game game(gridScene);
    game.run("add staff equip=auto\nadd pole to 0,2\nwear pole");
    EXPECT_EQ(game.stacks(), "s2: staff ×1 at 0,0");
}

}  // namespace
}  // namespace satchel::test
