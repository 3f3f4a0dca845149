#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* equipmentScene = R"(
items:
  ring: {maxStack: 3, equip: {slot: ring, modifiers: {speed: {flat: 2}}}}
  band: {equip: {slot: ring, modifiers: {speed: {percent: 0.5, more: 1}}}}
  helm: {equip: {slot: head, abilities: [see], modifiers: {maxHealth: {flat: 10}}}}
  axe: {equip: {slot: [mainhand, offhand, spare]}}
  bow: {extends: axe}
  dirk: {extends: axe}
  rock: {}
entities:
  hero:
    character: {bagSlots: 3}
    health: 10
    stats: {speed: {base: 4, max: 20}}
    equipment:
      slots: [head, ring1, ring2, ringlet, mainhand, offhand, spare]
      attach: {head: skull}
      hides: {head: hair}
      weapons: {slots: [mainhand, offhand, spare], hand: palm, sheaths: [hip, back]}
  mule: {inventory: {contents: [helm]}}
)";

TEST(Equipment, AFullSetOfSlotsSwapsTheFirstIntoTheSlotJustLeft) {
    Game game(equipmentScene);
    game.run("add ring 3 equip=ring2\nadd band to 2\nwear band\nadd helm\nmove 0 to 2\nwear 2");
    EXPECT_EQ(game.stacks("hero", "equipment"), "ring1: ring ×2, ring2: ring ×1");
    EXPECT_EQ(game.stacks(), "1: helm ×1, 2: band ×1");
}

TEST(Equipment, OnlyWhatFitsIsWornFromEitherSideOfASwap) {
    Game game(equipmentScene);
    game.run("add rock\nadd ring\nadd helm equip=auto");
    for (const auto& [step, outcome] : Rows{
             {"wear rock", "refused not-equippable"},
             {"wear ring to ringlet", "refused slot-mismatch"},
             {"move ring to head", "refused slot-mismatch"},
             {"move head to 1", "refused slot-mismatch"},
             {"as mule wear helm", "refused no-equipment"},
             {"unequip ring1", "refused empty-slot"},
             {"move head to 2", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Equipment, UnequipNeverMerges) {
    Game game(equipmentScene);
    game.run("add ring 2 equip=auto\nadd rock 2");
    EXPECT_EQ(game.outcome("unequip ring"), "refused no-space");
    game.run("remove 2\nunequip ring");
    EXPECT_EQ(game.stacks(), "0: ring ×1, 1: rock ×1, 2: ring ×1");
}

TEST(Equipment, ModifiersApplyOncePerStackAndAreClamped) {
    Game game(equipmentScene);
    game.run("add ring 3\nwear ring\nadd band equip=auto");
    EXPECT_EQ(game.at("hero/stats/speed/value"), yaml("18"));
    game.run("remove ring1\nadd band equip=auto");
    EXPECT_EQ(game.at("hero/stats/speed/value"), yaml("20"));
}

TEST(Equipment, HealthIsCutByALowerMaximumAndNotRaisedByAHigher) {
    Game game(equipmentScene);
    game.run("add helm equip=auto");
    EXPECT_EQ(game.at("hero/health"), yaml("{current: 10, maximum: 20}"));
    game.run("heal 99\nadd helm\nwear 0");
    EXPECT_EQ(game.at("hero/health"), yaml("{current: 20, maximum: 20}"));
    game.run("unequip head");
    EXPECT_EQ(game.at("hero/health"), yaml("{current: 10, maximum: 10}"));
    EXPECT_TRUE(game.at("hero/stats/maxHealth").isNull());
}

TEST(Equipment, WeaponsShowRoundTheListFromTheWieldedSlot) {
    Game game(equipmentScene);
    game.run("add axe equip=auto\nadd bow equip=auto\nadd helm equip=auto\nwield offhand");
    EXPECT_EQ(game.at("hero/attachments"), yaml("{palm: bow, back: axe, skull: helm}"));
    game.run("sheathe");
    EXPECT_EQ(game.at("hero/attachments"), yaml("{hip: bow, back: axe, skull: helm}"));
    EXPECT_EQ(game.at("hero/abilities"), yaml("[see]"));
    EXPECT_EQ(game.at("hero/hidden"), yaml("[hair]"));
}

TEST(Equipment, DetachingEquipmentTakesWornStacksAndModifiers) {
    Game game(equipmentScene);
    game.run("add ring equip=auto");
    EXPECT_EQ(game.run("detach hero equipment")["changes"].elements().size(), 1U);
    EXPECT_EQ(game.at("hero/stats/speed"), yaml("{base: 4, value: 4}"));
    game.run("undo");
    EXPECT_EQ(game.at("hero/stats/speed/value"), yaml("6"));
}

}  // namespace
}  // namespace satchel::test
