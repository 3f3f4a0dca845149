#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* weightScene = R"(
items:
  feather: {maxStack: 100, weight: 0.1}
  brick: {maxStack: 100, weight: 2}
  pouch: {weight: 1, entity: {inventory: {slots: 2, maxWeight: 4}}}
  star: {maxStack: 1000000, weight: 1000000}
recipes:
  crush: {inputs: [{item: brick, count: 2}], outputs: [{item: feather, count: 40}]}
entities:
  hero: {character: {}, inventory: {maxWeight: 5}, sections: {belt: {slots: 1}}, orders: {pickup: [inventory]}}
  scale: {inventory: {maxWeight: 0.3}}
  hold: {inventory: {}}
)";

TEST(Weight, WeightIsExactToSixDecimals) {
    Game game(weightScene);
    EXPECT_EQ(game.ask("add feather 5 to scale")["count"], yaml("3"));
    EXPECT_EQ(game.outcome("add feather to scale"), "refused weight-limit");
    EXPECT_EQ(game.ask("add star 1000000 to hold")["count"], yaml("1000"));
}

TEST(Weight, ABagsLimitDoesNotCountOtherContainers) {
    Game game(weightScene);
    game.run("add brick 50 to belt\nadd feather 50");
    EXPECT_EQ(game.at("hero/inventory/weight"), yaml("5"));
    EXPECT_EQ(game.outcome("transfer belt:0 1 to inventory"), "refused weight-limit");
}

TEST(Weight, WeightIsJudgedOnTheEndState) {
    Game game(weightScene);
    game.run("add pouch\nadd brick 2\nput brick in pouch-1\ntake brick from pouch-1\ncraft crush");
    EXPECT_EQ(game.stacks(), "0: pouch ×1 (pouch-1), 1: feather ×40");
}

TEST(Weight, ACarriedEntityWeighsWithWhatItHolds) {
    Game game(weightScene);
    game.run("add pouch to belt\nadd brick 2 to pouch-1\nadd feather");
    EXPECT_EQ(game.outcome("move belt:0 to 5"), "refused weight-limit");
    game.run("remove feather\nmove belt:0 to 5");
    EXPECT_EQ(game.at("hero/inventory/weight"), yaml("5"));
}

TEST(Weight, WeightComesBeforeFiltersAndFiltersBeforeRoom) {
    Game game(weightScene);
    game.run(R"(resize 1
        add brick 2
        filter inventory [{"deny":true}])");
    EXPECT_EQ(game.outcome("add star"), "refused weight-limit");
    EXPECT_EQ(game.outcome("add feather"), "refused filtered");
    game.run("filter inventory []");
    EXPECT_EQ(game.outcome("add feather"), "refused no-space");
}

}  // namespace
}  // namespace satchel::test
