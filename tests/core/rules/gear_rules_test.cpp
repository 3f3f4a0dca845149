#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* gearItems = R"(
items:
  helm: {maxStack: 3, weight: 2, equip: {slot: head, requires: {might: 12}, abilities: [see], modifiers: {might: {flat: 5}}}}
  cap: {maxStack: 3, equip: {slot: head, modifiers: {might: {flat: 2}}}}
  band: {equip: {slot: ring, requires: {might: 12}, modifiers: {might: {flat: 5}}}}
  charm: {maxDurability: 2, states: {hard: band}, equip: {slot: [neck, ring], modifiers: {might: {flat: 2}}}}
  axe: {equip: {slot: mainhand, blocks: offhand}}
  maul: {equip: {slot: mainhand, blocks: offhand, requires: {might: 12}}}
  sword: {equip: {slot: [mainhand, offhand]}}
  shield: {equip: {slot: offhand, modifiers: {might: {flat: 2}}}}
  rock: {weight: 1}
  pouch: {entity: {container: {open: true}, inventory: {slots: 4}}}
sets:
  regalia: {items: [band, charm], bonuses: {1: {abilities: [shine]}, 2: {modifiers: {luck: {flat: 3}}}}}
)";

std::string withHero(const std::string& keys) {
    return gearItems + ("entities:\n  hero: {character: {bagSlots: 4}, stats: {might: 10}, " + keys +
                        "}\n  chest: {holder: {}, inventory: {contents: [helm, helm]}}");
}

TEST(Requirements, EveryVerbThatWouldPutItOnIsRefused) {
    Game game(
        withHero("inventory: {contents: [helm, helm]}, equipment: {worn: {ring1: charm}}, sections: {rack: "
                 "{slots: 1, equips: true}}"));
    game.run("raise might -1");
    for (const char* step : {"wear helm", "press helm", "move helm to head", "split helm 1 to head",
                             "add helm to head", "add helm to equipment", "transfer helm to equipment",
                             "move chest:0 to head", "transfer helm to rack", "transform charm to hard"}) {
        EXPECT_EQ(game.outcome(step), "refused requires") << step;
    }
    EXPECT_EQ(game.ask("wear helm")["message"],
              "helm needs might 12, has 11, not counting itself and what it would replace");
    game.run("add helm equip=auto");
    EXPECT_EQ(game.stacks(), "0: helm ×3");
}

TEST(Requirements, WhatIsDisplacedDoesNotCount) {
    Game game(withHero("inventory: {contents: [helm, maul]}, equipment: {worn: {head: cap}}"));
    EXPECT_EQ(game.outcome("wear helm"), "refused requires");
    EXPECT_EQ(game.outcome("move head to 0"), "refused requires");
    game.run("unequip cap\nadd shield equip=auto");
    EXPECT_EQ(game.outcome("wear maul"), "refused requires");
    game.run("wear helm");
}

TEST(Requirements, AnInactiveItemGivesNothingAndCountsForNoSet) {
    Game game(withHero("equipment: {worn: {head: helm, ring1: band}}"));
    EXPECT_EQ(game.at("hero/inactive"), yaml("[head, ring1]"));
    EXPECT_TRUE(game.at("hero/abilities").isNull());
    game.run(
        "move ring1 to ring2\nexpect stat might == 10\nadd charm equip=neck\nexpect stat might == 22 and "
        "stat luck == 3");
    EXPECT_EQ(game.at("hero/abilities"), yaml("[see, shine]"));
    game.run("degrade charm 2\nexpect stat might == 10 and stat luck == 0");
    EXPECT_EQ(Game(game.snapshot()).value("dump"), game.value("dump"));
}

TEST(Requirements, APlayerLearnsNothingOfAnUnidentifiedCopysOwn) {
    Game game(
        "{items: {orb: {unidentified: Ball, equip: {slot: head, requires: {wit: 9}}}}, entities: {hero: "
        "{character: {}, inventory: {contents: [orb]}}}}");
    EXPECT_EQ(game.askAsPlayer("wear Ball")["message"], "the wearer's stats are too low for Ball");
}

TEST(TwoHands, AnyVerbThatFillsABlockedSlotSendsTheWeaponToTheBag) {
    for (const char* step :
         {"wear shield", "move shield to offhand", "transfer shield to equipment", "add shield to offhand"}) {
        Game game(withHero("inventory: {contents: [shield]}, equipment: {worn: {mainhand: axe}}"));
        game.run(step);
        EXPECT_EQ(game.stacks("hero", "equipment"), "offhand: shield ×1") << step;
        game.run("expect count axe == 1");
    }
}

TEST(TwoHands, WhatIsDisplacedRunsItsHookFirst) {
    Game game(R"(
items:
  maul: {equip: {slot: mainhand, blocks: offhand}, hooks: {equip: say on}}
  shield: {equip: {slot: offhand}, hooks: {unequip: say off}}
entities: {hero: {character: {}, equipment: {worn: {offhand: shield}}, inventory: {contents: [maul]}}}
)");
    const Value events = game.run("wear maul")["events"];
    EXPECT_EQ(events.elements().at(0)["text"].text() + events.elements().at(1)["text"].text(), "offon");
}

TEST(TwoHands, WithoutRoomNothingIsLost) {
    Game game(
        withHero("inventory: {contents: [rock, rock, rock, rock]}, equipment: {worn: {offhand: shield}}"));
    EXPECT_EQ(game.outcome("add axe to mainhand"), "refused no-space");
    EXPECT_EQ(game.outcome("add axe equip=auto"), "refused no-space");
    game.run("add axe to mainhand overflow=drop\nexpect wearing shield");
    EXPECT_EQ(game.loot(), "loot-1: axe ×1");
}

TEST(TwoHands, ABlockedSlotIsNotFreeAndACursedItemStays) {
    Game game(
        withHero("inventory: {contents: [sword]}, equipment: {worn: {mainhand: axe}, filters: [{when: "
                 "remove, slots: offhand, deny: true}]}"));
    game.run("wear sword\nadd shield equip=auto");
    EXPECT_EQ(game.stacks("hero", "equipment"), "mainhand: sword ×1, offhand: shield ×1");
    EXPECT_EQ(game.outcome("wear axe"), "refused filtered");
}

TEST(TwoHands, ASceneMayNotStartSoAndAPatchedSaveLosesNothing) {
    EXPECT_NE(loadError(withHero("equipment: {worn: {mainhand: axe, offhand: shield}}"))
                  .find("shield cannot be worn together with axe"),
              std::string::npos);
    Game game(withHero(""), yaml("engine: {inventory: {equipment: {mainhand: axe, offhand: shield}}}"));
    EXPECT_EQ(game.stacks(), "0: shield ×1");
    EXPECT_EQ(game.warnings().size(), 1U);
}

TEST(Single, ASwapFromEitherSideTakesOneCopy) {
    for (const char* step : {"wear helm", "move head to 0"}) {
        Game game(withHero(
            "inventory: {contents: [helm, helm, cap]}, equipment: {single: true, worn: {head: cap}}"));
        game.run(std::string("raise might 2\n") + step);
        EXPECT_EQ(game.stacks(), "0: helm ×1, 1: cap ×2") << step;
        EXPECT_EQ(game.stacks("hero", "equipment"), "head: helm ×1") << step;
    }
}

TEST(Sets, ASaveNeverKeepsABonus) {
    Game game(withHero("equipment: {worn: {neck: charm, ring1: band}}"));
    game.run("reload\nreload\nexpect stat luck == 3\nunequip band\nexpect stat luck == 0");
}

TEST(WholeLoad, CoversPouchesAndLetsAnOverloadedBearerRearrange) {
    Game game(withHero(
        "maxWeight: 3, inventory: {slots: [pouch, null, null, null]}, equipment: {worn: {head: helm}}"));
    game.run("add rock to pouch-1");
    EXPECT_EQ(game.outcome("add rock to pouch-1"), "refused weight-limit");
    EXPECT_EQ(game.outcome("take helm from chest"), "refused weight-limit");
    game.run("take rock from pouch-1\nunequip helm");

    Game laden(withHero("maxWeight: 1, equipment: {worn: {head: helm}}"));
    laden.run("unequip helm\nmove 0 to 2\nadd cap");
    EXPECT_EQ(laden.outcome("add rock"), "refused weight-limit");
}

TEST(Raise, IsKeptAsADifferenceInTheStatsPart) {
    Game game(withHero("health: 10") + "\nsave: {include: stats}");
    game.run("raise MIGHT 2.5\nraise metKing 1\nraise maxHealth -4\nexpect health == 6");
    Game patched("{entities: {hero: {stats: {might: 20}}}}", game.value("save"));
    EXPECT_EQ(patched.at("hero/stats/might"), yaml("{base: 22.5, value: 22.5}"));
    patched.run("expect stat metKing == 1");
    EXPECT_EQ(game.outcome("raise might 1e15"), "error limit");
    EXPECT_EQ(game.outcomeAsPlayer("raise might 1"), "error not-allowed");
}

TEST(Raise, DoesNotMistakeHealthForAStat) {
    EXPECT_EQ(Game("entities: {hero: {health: 5}}").outcome("raise health 1"), "error bad-argument");
}

TEST(UsingOnOthers, NeedsALivingThingAndCoolsDownForTheUser) {
    Game game(R"(
items:
  balm: {maxStack: 5, use: {consume: true, others: true, cooldownSeconds: 1, effects: [{type: heal, amount: 1, percent: 0.5}, {type: modify, stat: armour, flat: 1}]}}
entities:
  hero: {character: {}, health: {current: 1, maximum: 10}, inventory: {contents: [balm, balm]}}
  ally: {health: {current: 1, maximum: 8}}
  corpse: {health: {current: 0, maximum: 8}}
  rock: {})");
    EXPECT_EQ(game.outcome("use balm on corpse"), "refused no-effect");
    EXPECT_EQ(game.outcome("use balm on rock"), "refused no-effect");
    game.run(
        "use balm on ally\nas ally expect health == 6 and stat armour == 1\nexpect health == 1 and count "
        "balm == 1");
    EXPECT_EQ(game.outcome("use balm"), "refused cooldown");
}

TEST(PlainInputs, LeaveTheMarkedCopyToAnInputThatTakesIt) {
    Game game(R"(
items: {bar: {}, axe: {}}
recipes: {axe: {inputs: [bar, {item: bar, plain: true}], coins: 3, outputs: [axe]}, dig: {coins: 2, outputs: [bar]}}
entities: {hero: {character: {}, wallet: {coins: 8}, inventory: {contents: [bar, {item: bar, data: {mark: 1}}]}}})");
    game.run("craft axe");
    EXPECT_EQ(game.outcome("craft dig 3"), "refused too-poor");
    game.run("craft dig 2\nexpect coins == 1");
}

}  // namespace
}  // namespace satchel::test
