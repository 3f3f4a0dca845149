#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* tickScene = R"(
tickSeconds: 0.5
items:
  egg: {maxStack: 100}
  tonic: {use: {effects: [{type: modify, stat: luck, flat: 1, seconds: 1}]}}
entities:
  hero:
    character: {}
    wallet: {}
    inventory: {contents: [tonic]}
    hooks: {tick: [if stat luck > 0 then pay 1]}
  hen: {health: 3, inventory: {}, hooks: {tick: [add egg, damage 1]}}
  fox: {inventory: {}, hooks: {tick: [add tonic, "transfer hen:0 2 to fox"]}}
)";

TEST(Ticks, TicksRunByIdAndARefusalUndoesOnlyThatHook) {
    Game game(tickScene);
    game.run("wait 0.499");
    EXPECT_EQ(game.stacks("hen"), "");
    game.run("wait 1.001");
    EXPECT_EQ(game.stacks("fox"), "0: tonic ×1, 1: egg ×2");
    EXPECT_EQ(game.stacks("hen"), "0: egg ×1");
}

TEST(Ticks, TheDeadDoNotTick) {
    Game game(tickScene);
    game.run("despawn fox\nwait 100");
    EXPECT_EQ(game.stacks("hen"), "0: egg ×3");
}

TEST(Ticks, BuffsEndBeforeTheTickOfTheSameInstant) {
    Game game(tickScene);
    game.run("use tonic\nwait 5");
    EXPECT_EQ(game.at("hero/wallet/coins"), yaml("1"));
}

TEST(Ticks, TwoWaitsEqualOneOfTheirSum) {
    Game game(tickScene);
    game.run("use tonic\ncheckpoint start\nwait 2.3");
    const Value once = game.value("dump");
    game.run("restore start\nwait 0.1\nwait 0.4\nwait 0.7\nwait 1.1");
    EXPECT_EQ(game.value("dump"), once);
}

TEST(Ticks, OneUndoTakesBackAWholeWait) {
    Game game(tickScene);
    const Value before = game.value("dump");
    game.run("wait 3\nundo");
    EXPECT_EQ(game.value("dump"), before);
    for (const char* step : {"wait -1", "wait 1000001", "wait soon"}) {
        EXPECT_TRUE(game.outcome(step).starts_with("error")) << step;
    }
}

}  // namespace
}  // namespace satchel::test
