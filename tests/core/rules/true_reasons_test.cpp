#include <gtest/gtest.h>

#include "session/trials.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* reasonScene = R"(
items:
  rifle: {weight: 4}
  cloak: {width: 2, height: 2, equip: {slot: body}}
  pike: {height: 9}
  wand: {maxDurability: 3, use: {effects: [{type: heal, amount: 1}]}}
  tin-key: {displayName: Key, tags: [tin]}
  gold-key: {displayName: Key, tags: [gold]}
  curse: {equip: {slot: head, modifiers: {maxHealth: {flat: -20}}}}
entities:
  hero: {character: {}, health: 5, inventory: {grid: {columns: 10, rows: 6}, maxWeight: 10}}
  door: {lock: {accepts: gold}}
)";

std::string messageOf(Game& game, const std::string& step) {
    return game.ask(step)["message"].text();
}

TEST(TrueReasons, WeightIsOfTheWholeRequest) {
    Game game(reasonScene);
    EXPECT_EQ(messageOf(game, "add rifle 3"),
              "rifle ×3 is too heavy for your inventory, which would weigh 12 and has a limit of 10");
}

TEST(TrueReasons, FullEquipmentIsNotBlamedOnASlotThatNobodyNamed) {
    Game game(reasonScene);
    game.run("add cloak to equipment");
    EXPECT_EQ(game.outcome("add cloak to equipment"), "refused no-space");
}

TEST(TrueReasons, ASlotSaysWhatIsWrongWithIt) {
    Game game(reasonScene);
    EXPECT_EQ(game.outcome("add cloak to 9,5"), "refused blocked");
    EXPECT_EQ(game.ask("add cloak to 9,5")["detail"].text(), "bounds");
    EXPECT_EQ(game.outcome("add cloak to head"), "refused slot-mismatch");
    EXPECT_EQ(game.outcome("add rifle to head"), "refused not-equippable");
    game.run("add cloak to body\nspawn tin {\"inventory\": {\"grid\": {}}}");
    EXPECT_EQ(messageOf(game, "add cloak to body"),
              "slot body of your equipment holds cloak ×1, and has no room for more");
    EXPECT_EQ(messageOf(game, "add pike to tin"), "pike, 1 by 9, is too large for tin, a grid of 6 by 4");
}

TEST(TrueReasons, ARefusalNamesTheOtherStackOfThatName) {
    Game game(reasonScene);
    game.run("add wand 2\ndegrade s1 3\nadd tin-key\nadd gold-key");
    EXPECT_EQ(messageOf(game, "use wand"),
              R"(wand is broken, and needs repair; "wand" also fits wand in slot s2)");
    EXPECT_TRUE(
        messageOf(game, "use Key on door").ends_with(R"(; "key" also fits Key (gold-key) in slot s4)"));
    EXPECT_EQ(messageOf(game, "use s1"), "wand is broken, and needs repair");
}

TEST(TrueReasons, NothingHealsWithoutAMaximum) {
    Game game(reasonScene);
    game.run("add curse equip=auto");
    EXPECT_EQ(game.outcome("heal 5"), "refused no-effect");
}

TEST(TrueReasons, AnAbortedTransactionHasNoActions) {
    Game game(reasonScene);
    game.run("add wand\nbegin");
    EXPECT_NE(legalActions(game.session(), game.session().player()), core::Words());
    game.ask("remove rifle");
    EXPECT_EQ(legalActions(game.session(), game.session().player()), core::Words());
}

TEST(TrueReasons, PointersFollowTheirStandard) {
    Game game(reasonScene);
    game.run(R"(add wand data={"l": ["x", "y"], "a b": 1, "": 2, "a<b": 3})");
    const std::string data = "/entities/hero/inventory/stacks/0/data/";
    for (const std::string& condition :
         {std::string("/time/ == null"), data + "l/01 == null", data + "l/1 == y", data + "a b == 1",
          data + " == 2", '"' + data + "a<b\" == 3"}) {
        EXPECT_EQ(game.outcome("expect " + condition), "ok") << condition;
    }
}

TEST(WornSections, GiveModifiersAndTakeWhatIsWorn) {
    Game game("include: [sandbox.yaml]");
    game.run("wear helmet\nexpect wearing helmet and stat defence == 2\nreload");
    EXPECT_EQ(game.at("player/stats/defence/modifiers"), yaml("[{source: 'equip:armour:0', flat: 2}]"));
    EXPECT_EQ(game.outcome("wear helmet"), "refused no-change");
    game.run("take cuirass\nwear cuirass\nadd helmet to backpack\nwear backpack:0\nunequip cuirass");
    EXPECT_EQ(game.stacks("player", "armour"), "0: helmet ×1");
    EXPECT_NE(loadError("entities: {a: {inventory: {equips: true}}}"), "");
}

}  // namespace
}  // namespace satchel::test
