#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* numberedScene = R"(
items:
  axe: {displayName: Axe, maxStack: 9, equip: {slot: mainhand}}
  axe-plus: {displayName: Axe +2, maxStack: 9, equip: {slot: mainhand}}
  axe-minus: {displayName: Axe -1 of Woe}
  axe-two: {displayName: Axe 2}
  round: {displayName: Ammo 5.56, maxStack: 9}
  bell: {hooks: {use: [open drawer 1, add Axe +2 to $actor]}}
entities:
  hero: {character: {}, at: one}
  one: {place: {exits: {door 2: two}}}
  two: {name: room 2, place: {}}
  top: {name: drawer 1, at: one, container: {}}
  secret: {name: drawer 2, at: two, container: {}}
)";

TEST(WholeNames, WinWhereTheNumberIsSigned) {
    Game game(numberedScene);
    game.run("add Axe +2\nadd Axe +2 3\nadd Axe -1 of Woe\nadd Axe +3");
    EXPECT_EQ(game.stacks(), "0: axe-plus ×4, 1: axe-minus ×1, 2: axe ×3");
    game.run("wear Axe +2\nexpect wearing Axe +2 and not has Axe +2 and count Axe -1 of Woe == 1");
}

TEST(WholeNames, WinWhereTheUsualReadingFails) {
    Game game(numberedScene);
    game.run(
        "open drawer 1\nadd Ammo 5.56 4\nput Ammo 5.56 3 in drawer 1\nexpect has Ammo 5.56 3 in drawer 1");
    game.run(
        "expect has Ammo 5.56 and has Ammo 5.56 in drawer 1\nadd axe-two\ndrop Axe 2\nif ok then close "
        "drawer 1");
    EXPECT_EQ(game.loot(), "loot-1: axe-two ×1");
    EXPECT_TRUE(game.value("can open drawer 1")["ok"].isTrue());
    game.run("try go door 2\nexpect at room 2");
}

TEST(WholeNames, LoseWhereTheUsualReadingWorks) {
    Game game(numberedScene);
    game.run("add Axe 2\nexpect has Axe 2");
    EXPECT_EQ(game.stacks(), "0: axe ×2");
}

TEST(WholeNames, LoseWhereTheUsualReadingOnlyFallsShort) {
    Game game(numberedScene);
    game.run("add axe\nadd axe-two");
    EXPECT_EQ(game.outcome("remove Axe 2 exact"), "refused missing-items");
    EXPECT_EQ(game.outcome("drop Axe 2"), "refused missing-items");
}

TEST(Unidentified, AnEntityShowsNeitherItsItemsNameNorItsDescription) {
    Game game(
        "items: {box: {unidentified: Odd box, entity: {name: Doom, description: It ticks.}}}\nentities: "
        "{hero: {inventory: {contents: [box]}}}");
    EXPECT_EQ(game.askAsPlayer("look Odd box")["value"].text(), "You see an Odd box.");
    game.run("identify Odd box");
    EXPECT_EQ(game.askAsPlayer("look Doom")["value"].text(), "It ticks.");
}

TEST(WholeNames, LeaveTheUsualErrorWhereNothingHasThem) {
    Game game(numberedScene);
    EXPECT_EQ(game.outcome("open drawer 3"), "error syntax");
    EXPECT_EQ(game.outcome("add Axe -2"), "error bad-count");
    EXPECT_EQ(game.outcome("expect has Axe 0"), "error bad-count");
    EXPECT_EQ(game.outcome("try add Axe 0"), "refused bad-count");
    EXPECT_NE(loadError("items: {a: {hooks: {use: [add a 0]}}}"), "");
}

TEST(WholeNames, TellAPlayerNothingOfWhatIsOutOfSight) {
    Game game(numberedScene);
    EXPECT_EQ(game.outcomeAsPlayer("open drawer 2"), game.outcomeAsPlayer("open drawer 3"));
}

TEST(WholeNames, WorkInHooksAndForTheSolver) {
    Game game(numberedScene);
    game.run("add bell");
    EXPECT_EQ(game.value("solve has Axe +2")["plan"], yaml("[use bell]"));
    game.run("use bell");
    EXPECT_EQ(game.stacks(), "0: bell ×1, 1: axe-plus ×1");
}

TEST(OtherVerbNames, TakeTheFieldsOfTheirCalls) {
    Game game("include: [basics.yaml]");
    game.run(R"(clear
        {"verb": "declareInventory", "slots": 6}
        addItem potion 3
        addItem boots
        {"verb": "splitStack", "from": 0, "to": 2, "count": 1}
        {"verb": "moveStack", "from": 2, "to": 5}
        {"verb": "equipItem", "slot": "feet", "from": 1}
        {"verb": "unequipItem", "slot": "feet"}
        {"verb": "activateItem", "slot": 0, "target": "hero"}
        {"verb": "dropItem", "from": 1}
        removeItem potion)");
    EXPECT_EQ(game.stacks(), "5: potion ×1");
    EXPECT_EQ(game.value("countItem potion"), yaml("1"));
    EXPECT_EQ(game.value("hasItem boots"), yaml("false"));
    EXPECT_EQ(game.value("dumpState"), game.value("dump"));
    EXPECT_EQ(game.value("aiTree"), game.value("tree"));
    EXPECT_NE(game.value("help").text().find("addItem (add)"), std::string::npos);
}

}  // namespace
}  // namespace satchel::test
