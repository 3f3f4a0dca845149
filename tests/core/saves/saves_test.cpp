#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* saveScene = R"(
items:
  nut: {maxStack: 5, weight: 1}
  pole: {width: 2}
  cap: {equip: {slot: head, modifiers: {luck: {flat: 1}}}}
  sack: {entity: {inventory: {slots: 2}}}
  fossil: {retired: true}
  ruby: {gem: {}}
  jar: {}
entities:
  hero:
    character: {bagSlots: 2}
    health: 9
    wallet: {coins: 1}
    inventory: {contents: [jar], maxWeight: 20}
    sections: {pack: {grid: {columns: 2, rows: 2}}}
    orders: {pickup: [inventory]}
  pile: {loot: nut}
  chest: {container: {}, inventory: {contents: [{entity: urn}]}}
  urn: {item: jar, holder: {}}
  bush: {inventory: {contents: [nut]}, persist: false}
  crate: {container: {}, inventory: {contents: [nut]}, persist: [container]}
)";

Value savedBag(const std::string& inventory) {
    return yaml("{satchel: 1, engine: {inventory: " + inventory + "}}");
}

TEST(Saves, TheSavedBagReplacesTheStartingOneAndHasTheLargerSize) {
    EXPECT_EQ(Game(saveScene, savedBag("{slots: []}")).at("hero/inventory/slots"), yaml("[null, null]"));
    EXPECT_EQ(Game(saveScene, savedBag("{slots: [null, null, cap]}")).stacks(), "2: cap ×1");
}

TEST(Saves, AMissingPartLeavesTheSceneAsItIsAndUnknownKeysAreKept) {
    Game game(saveScene, yaml("{satchel: 1, game: {level: 3}, engine: {wallet: {coins: 7}, weather: rain}}"));
    EXPECT_EQ(game.stacks(), "0: jar ×1");
    EXPECT_EQ(game.at("hero/wallet/coins"), yaml("7"));
    EXPECT_EQ(game.value("save")["game"], yaml("level: 3"));
    EXPECT_EQ(game.value("save")["engine"]["weather"], Value("rain"));
    EXPECT_NE(loadError(saveScene, yaml("{satchel: 2, engine: {}}")), "");
}

TEST(Saves, UnknownAndRetiredStacksAreDiscardedByName) {
    Game game(saveScene, savedBag("{slots: [{item: ghost}, {item: fossil}, {item: nut}]}"));
    EXPECT_EQ(game.stacks(), "2: nut ×1");
    ASSERT_EQ(game.warnings().size(), 2U);
    EXPECT_NE(game.warnings()[0].find("ghost"), std::string::npos);
}

TEST(Saves, WhatADiscardedStackHeldIsKept) {
    Game game(saveScene);
    game.run("clear\nadd sack\nadd nut 2 to sack-1");
    const Value bag = Value::map().add("inventory", game.value("save")["engine"]["inventory"]);
    Game later("items: {nut: {maxStack: 5}}\nentities: {hero: {character: }}",
               Value::map().add("engine", bag));
    EXPECT_EQ(later.stacks(), "0: nut ×2");
}

TEST(Saves, TheGemsOfADiscardedStackAreKept) {
    Game game(saveScene, savedBag("{slots: [{item: ghost, data: {sockets: [{item: ruby}]}}]}"));
    EXPECT_EQ(game.stacks(), "0: ruby ×1");
}

TEST(Saves, WhatNoLongerFitsGoesToTheBagAndThenToTheGround) {
    Game game(saveScene, savedBag("{slots: [{item: nut, count: 12}, null], equipment: {feet: {item: cap}}}"));
    game.run("expect count nut >= 5");
    EXPECT_NE(game.loot().find("loot-1"), std::string::npos);
    EXPECT_FALSE(game.warnings().empty());
    game.run("resize 9\nwalk 0 0 0\nexpect count nut == 13 and has cap");
}

TEST(Saves, GridStacksKeepTheirCellsUnlessTheyGrew) {
    Game game(saveScene, savedBag("{slots: [], sections: {pack: {columns: 2, rows: 2, nextId: 9, stacks: "
                                  "[{id: s4, item: nut, x: 1, y: 1}, {id: s2, item: pole, x: 1, y: 0}]}}}"));
    EXPECT_TRUE(game.stacks("hero", "pack").starts_with("s4: nut ×1 at 1,1"));
    EXPECT_EQ(game.value("count pole"), yaml("1"));
    EXPECT_GE(game.run("add jar to pack")["stack"].text().size(), 2U);
    EXPECT_EQ(game.stacks("hero", "pack").find("s5"), std::string::npos);
}

TEST(Saves, AnOverweightBagKeepsItsStacksAndRefusesMoreWeight) {
    Game game(saveScene,
              savedBag("{slots: [&five {item: nut, count: 5}, *five, *five, *five, *five, null]}"));
    EXPECT_EQ(game.value("count nut"), yaml("25"));
    EXPECT_EQ(game.outcome("add nut"), "refused weight-limit");
    game.run("split 0 1\nmerge 5 to 0\nadd jar\ndrop nut 1");
}

TEST(Saves, WornModifiersComeFromTodaysDefinitions) {
    Game game(saveScene,
              yaml("engine: {inventory: {slots: [], equipment: {head: {item: cap}}}, stats: {luck: "
                   "{modifiers: [{source: 'equip:head', flat: 50}, {source: hand, flat: 9}]}}}"));
    EXPECT_EQ(game.at("hero/stats/luck/value"), yaml("1"));
}

TEST(Saves, TheWorldKeepsWhatPersistsMadeAndGoneIncluded) {
    Game game(saveScene);
    game.run(R"(take pile
        drop jar
        clear bush
        open crate
        clear crate
        spawn bat {"health": 2}
        wait 3
        reload)");
    EXPECT_EQ(game.loot(), "loot-1: jar ×1");
    EXPECT_EQ(game.stacks("bush"), "0: nut ×1");
    EXPECT_EQ(game.stacks("crate"), "0: nut ×1");
    EXPECT_EQ(game.at("crate/container/open"), yaml("true"));
    EXPECT_EQ(game.at("bat/health/current"), yaml("2"));
    game.run("expect /time == 3");
    EXPECT_EQ(game.ask("drop nut")["entity"], yaml("loot-2"));
}

TEST(Saves, WithoutTheWorldThingsRestockButACarriedEntityStaysWithHer) {
    Game game(std::string(saveScene) + "save: {include: [inventory]}");
    game.run("clear\ntake pile\nopen chest\ntake urn\nadd cap to urn\ndamage 1");
    EXPECT_EQ(game.value("save")["engine"].keys(), std::vector<std::string>{"inventory"});
    game.run("reload");
    EXPECT_EQ(game.loot(), "pile: nut ×1");
    EXPECT_EQ(game.stacks("chest"), "");
    EXPECT_EQ(game.stacks("urn"), "0: cap ×1");
    EXPECT_EQ(game.at("hero/health/current"), yaml("9"));
}

TEST(Saves, AHolderThatIsNewToTheSceneKeepsWhatItStartsWith) {
    const std::string items = "items: {sack: {entity: {holder: {}}}}\n";
    Game before(items + "entities: {hero: {character: {}, inventory: {contents: [sack]}}}");
    Game after(items + "entities: {hero: {character: {}}, chest: {inventory: {contents: [sack]}}}",
               before.value("save"));
    EXPECT_EQ(after.stacks(), "0: sack ×1 (sack-1)");
    EXPECT_EQ(after.stacks("chest"), "0: sack ×1 (sack-2)");
}

TEST(Saves, WhatNoLongerFitsAPouchGoesToTheBagAroundIt) {
    const std::string rest =
        "}}}, nut: , fig: }\nentities: {hero: {character: {}, inventory: {contents: [sack]}}}";
    Game before("items: {sack: {entity: {holder: {capacity: 2" + rest);
    before.run("add nut to sack-1\nadd fig to sack-1");
    Game after("items: {sack: {entity: {holder: {capacity: 1" + rest, before.value("save"));
    EXPECT_EQ(after.stacks(), "0: sack ×1 (sack-1), 1: fig ×1");
}

TEST(Saves, WhatTheSceneHadInHandEndsNoSavedBuff) {
    Game game(R"(
items: {charm: {held: {clears: [luck]}}, tea: {use: {effects: [{type: modify, stat: luck, flat: 2}]}}}
entities: {hero: {inventory: {slots: [charm, tea], active: 0}}}
)");
    game.run("select 1\nuse tea\nreload\nexpect stat luck == 2");
}

}  // namespace
}  // namespace satchel::test
