#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* sectionScene = R"(
items:
  nut: {maxStack: 5}
  torch:
    held: {modifiers: {light: {flat: 2}}, clears: [glow]}
    use: {effects: [{type: modify, stat: glow, flat: 1}]}
  cap: {equip: {slot: head}}
recipes:
  cap: {inputs: [{item: nut}], outputs: [cap]}
entities:
  hero:
    character: {bagSlots: 1}
    sections:
      hotbar: {slots: 2, active: 0}
      belt: {slots: 1, active: null, allOrNothing: true}
      vault: {slots: 1}
    orders:
      pickup: [hotbar, inventory]
      craft: [vault]
      hand: [belt, hotbar]
      strict: [belt, vault]
      all: [inventory, equipment]
)";

TEST(Sections, AnOrderWorksThroughEachContainerFully) {
    Game game(sectionScene);
    game.run("add nut to inventory\nadd nut 12");
    EXPECT_EQ(game.stacks("hero", "hotbar"), "0: nut ×5, 1: nut ×5");
    EXPECT_EQ(game.stacks(), "0: nut ×3");
    EXPECT_EQ(game.ask("add nut 9")["count"], yaml("2"));
    EXPECT_EQ(game.outcome("add nut 11 to strict"), "refused no-space");
}

TEST(Sections, TheCarriedOrderIsPickupAndThenTheRestByName) {
    Game game(sectionScene);
    game.run(R"(add nut to vault
        add nut to belt
        add nut to inventory
        add cap equip=auto
        remove nut 2)");
    EXPECT_EQ(game.stacks("hero", "vault"), "0: nut ×1");
    EXPECT_EQ(game.value("count cap"), yaml("0"));
    EXPECT_EQ(game.value("count cap in all"), yaml("1"));
}

TEST(Sections, IngredientsComeFromTheCraftOrderAndOutputsGoToPickup) {
    Game game(sectionScene);
    game.run("add nut");
    EXPECT_EQ(game.outcome("craft cap"), "refused missing-items");
    game.run("add nut to vault\ncraft cap");
    EXPECT_EQ(game.stacks("hero", "hotbar"), "0: nut ×1, 1: cap ×1");
}

TEST(Sections, TheFirstContainerWithASelectionGivesTheHand) {
    Game game(sectionScene);
    game.run("add torch");
    EXPECT_EQ(game.at("hero/stats/light/modifiers"), yaml("[{source: hand, flat: 2}]"));
    game.run("select belt:0");
    EXPECT_TRUE(game.value("hand").isNull());
    EXPECT_TRUE(game.at("hero/stats").isNull());
    game.run("select belt:none");
    EXPECT_EQ(game.at("hero/stats/light/value"), yaml("2"));
}

TEST(Sections, LeavingTheHandByAnyVerbEndsTheBuffsItClears) {
    for (const char* step :
         {"select hotbar:1", "move torch to hotbar:1", "drop torch", "clear hotbar", "resize 0 hotbar"}) {
        Game game(sectionScene);
        game.run("add torch\nuse torch");
        game.run(step);
        EXPECT_TRUE(game.at("hero/stats").isNull()) << step;
    }
}

}  // namespace
}  // namespace satchel::test
