#include <gtest/gtest.h>

#include "balance/balance_tables.hpp"
#include "balance/best_gear.hpp"
#include "economy/odds.hpp"
#include "session/session.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr std::string_view balanceHero = "\nentities: {hero: {character: {}, stats: {might: 10}}}";

TEST(Drops, CountTheKillsExactly) {
    EXPECT_EQ(core::triesFor(0.5, 0.5), 1);
    EXPECT_EQ(core::triesFor(0.9, 0.9), 1);
    EXPECT_EQ(core::triesFor(1, 0.9), 1);
    EXPECT_EQ(core::triesFor(0.1, 0.9), 22);
    EXPECT_EQ(core::triesFor(1e-9, 0.5), 693'147'181);
}

TEST(Drops, AreSortedAndCanBeTested) {
    Game game(R"(
items: {hide: , star: }
lootTables: {low: {entries: [{item: hide, chance: 0.1, count: [1, 3]}]}, high: {entries: [{item: hide, chance: 0.5}]}}
entities: {hero: {character: {}}, ant: {health: 1, drops: low}, yak: {health: 1, drops: high}, bear: {health: 1, drops: high}}
)");
    game.run(
        "drops hide\nexpect value/0/entity == \"bear\" and value/1/entity == \"yak\"\nexpect "
        "value/2/killsFor50 == 7");
    EXPECT_TRUE(
        game.ask("expect \"value/2/mean\" > 1")["message"].text().ends_with("\"value/2/mean\" is 0.2"));
    for (const std::string typo : {"value/chanse != 1", "not value/chanse > 1"}) {
        game.run("odds low item=star\nexpect value/chanse == null");
        EXPECT_EQ(game.outcome("expect " + typo), "refused expect-failed") << typo;
    }
    EXPECT_EQ(game.outcome("expect value junk/chance == 0"), "error syntax");
    game.run("drops star\nexpect value == []\nodds low item=star\nexpect value/chance == 0");
    EXPECT_EQ(game.outcome("drops hyde"), "error unknown-item");
    EXPECT_EQ(game.outcomeAsPlayer("drops hide"), "error not-allowed");
}

TEST(Balance, ARecipeCostsWhatItsProductCostsWhenAnIngredientIsBothDroppedAndSold) {
    Game game(R"(
items: {pelt: {price: 100}, coat: {price: 300}}
recipes: {coat: {inputs: [pelt], outputs: [coat]}}
lootTables: {wolf: {entries: [pelt]}}
entities: {wolf: {health: 1, drops: wolf}, shop: {shop: {endless: [pelt], markup: 5}}}
)");
    const core::Value tables = core::balanceOf(game.session().world(), {});
    EXPECT_EQ(tables["items"].elements().front()["cost"].number(), 50);
    EXPECT_EQ(tables["recipes"].elements().front()["cost"].number(), 50);
}

TEST(Best, ObeysUniqueFiltersAndTheWearersLoad) {
    const std::string items = R"(
items:
  band: {weight: 6, equip: {slot: ring, modifiers: {might: {flat: 5}}}}
  loop: {weight: 1, equip: {slot: ring, modifiers: {might: {flat: 2}}}}
)";
    Game(items + "entities: {hero: {character: {}}}").run("best might\nexpect value/value == 10");
    Game(items + "entities: {hero: {character: {}, equipment: {filters: [{unique: true}]}}}")
        .run("best might\nexpect value/value == 7");
    Game(items + "entities: {hero: {character: {}, maxWeight: 10}}")
        .run("best might\nexpect value/value == 7");
}

TEST(Best, ComparesItemsByTheirWeightWhereTheyAreWorn) {
    Game(R"(
items:
  band: {weight: 1, equip: {slot: ring, modifiers: {might: {flat: 5}}}}
  loop: {weight: 1, equip: {slot: ring, modifiers: {might: {flat: 2}}}}
entities: {hero: {maxWeight: 10, sections: {charms: {slots: 2, equips: true, overrides: {band: {weight: 6}}}}}}
)")
        .run("best might\nexpect value/value == 7");
}

TEST(Best, CountsTheHeldItemAndWhatOnlyASectionCanWear) {
    const auto expectBest = [](const std::string& hero, int value) {
        Game game(R"(
items:
  staff: {weight: 8, held: {modifiers: {might: {flat: 10}}}}
  band: {weight: 5, equip: {slot: ring, modifiers: {might: {flat: 5}}}}
  loop: {weight: 1, equip: {slot: ring, modifiers: {might: {flat: 2}}}}
  sun:
  moon:
  star:
sets: {sky: {items: [sun, moon, star], bonuses: {3: {modifiers: {might: {flat: 50}}}}}}
entities: {hero: {)" +
                  hero + "}}");
        EXPECT_EQ(game.value("best might")["value"].number(), value) << hero;
    };
    expectBest(
        "maxWeight: 10, inventory: {slots: 2, active: 0, contents: [staff]}, equipment: {slots: [ring]}", 12);
    expectBest("sections: {belt: {slots: 2, equips: true, active: 0, contents: [staff]}}", 15);
    expectBest("sections: {belt: {slots: 3, equips: true}}", 50);
    expectBest("equipment: {slots: [ring1, ring2], filters: [{slots: [ring2], unique: true}]}", 10);
}

TEST(Cost, AnItemIsNoDropForItselfIfItCanBeMade) {
    Game game(R"(
items: {bar: {price: 10}, ore: {price: 8}, nugget: , axe: }
recipes:
  smelt: {inputs: [ore], outputs: [bar]}
  cut: {inputs: [bar], outputs: [{item: nugget, count: 9}]}
  melt: {inputs: [{item: nugget, count: 9}], outputs: [bar]}
  forge: {inputs: [bar], outputs: [axe]}
lootTables: {golem: {entries: [bar]}}
entities: {hero: {character: {}}, smith: {shop: {endless: [ore]}}, golem: {health: 1, drops: golem}}
)");
    EXPECT_EQ(game.value("cost bar"),
              yaml("{coins: 8, seconds: 0, bought: {ore: 1}, raw: {}, batches: {smelt: 1}}"));
    EXPECT_EQ(game.value("cost axe"),
              yaml("{coins: 5, seconds: 0, bought: {}, raw: {bar: 1}, batches: {forge: 1}}"));
    EXPECT_EQ(game.value("cost nugget")["coins"].number(), 0.555555555556);
}

TEST(Cost, UsesRemaindersMeansAndTheCheapestChoice) {
    Game game(R"(
items: {milk: {remainder: bucket, tags: [wet]}, water: {tags: [wet]}, bucket: , cow: , dough: , crumb: }
recipes:
  graze: {outputs: [cow]}
  milk: {inputs: [bucket, cow], outputs: [milk]}
  well: {coins: 1, outputs: [water]}
  knead: {inputs: [{tag: wet}], outputs: [dough, {item: crumb, chance: 0.25, count: [1, 3]}], seconds: 3}
)" + std::string(balanceHero));
    EXPECT_EQ(game.value("cost crumb"),
              yaml("{coins: 0, seconds: 6, bought: {}, raw: {cow: 2}, batches: {knead: 2, milk: 2}}"));
    EXPECT_EQ(game.outcome("cost bucket"), "refused unobtainable");
}

TEST(Best, TakesAnItemOnlyToMeetARequirementAndCompletesASet) {
    Game game(R"(
items:
  maul: {price: 50, equip: {slot: mainhand, blocks: offhand, requires: {might: 12}, modifiers: {edge: {flat: 9}}}}
  sword: {price: 5, equip: {slot: mainhand, modifiers: {edge: {flat: 4}}}}
  shield: {price: 5, equip: {slot: offhand}}
  band: {price: 1, equip: {slot: ring, modifiers: {might: {flat: 1}}}}
  crown: {equip: {slot: head, modifiers: {edge: {percent: 1}}}}
sets: {kit: {items: [sword, shield], bonuses: {2: {modifiers: {edge: {flat: 2}}}}}}
)" + std::string(balanceHero));
    EXPECT_EQ(game.value("best Edge"),
              yaml("{value: 18, worn: {mainhand: maul, head: crown, ring1: band, ring2: band}}"));
    EXPECT_EQ(game.value("best edge budget=51"),
              yaml("{value: 6, worn: {mainhand: sword, offhand: shield}}"));
    EXPECT_TRUE(game.ask("best edeg")["message"].text().ends_with("did you mean \"edge\"?"));

    core::Outcome outcome;
    core::StepLog log;
    core::Act act(game.session().world(), game.session().player(), outcome, log);
    EXPECT_FALSE(core::findBestGear(act, "edge", {}, 2).isProved);
}

}  // namespace
}  // namespace satchel::test
