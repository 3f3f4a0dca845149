#include "analysis/audit/auditing.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const AuditOptions loopsOnly = {.only = {FindingKind::endless}};

TEST(Audit, FindsEachPlantedFault) {
    EXPECT_EQ(claimsIn("include: [faulty-keep.yaml]"),
              (Words{"dead-end has chalice", "endless coins", "uncraftable sunblade", "unobtainable sunblade",
                     "unobtainable sunstone", "unreachable tower", "unwearable plate"}));
    EXPECT_EQ(audited("{include: [faulty-keep.yaml], goal: has sunstone}")
                  .at("impossible-goal has sunstone")
                  .message,
              "sunstone is unobtainable: it is held by plinth, in tower, which is unreachable");
}

TEST(Audit, TakesWhatIsGivenAndIgnoredForGranted) {
    EXPECT_EQ(claimsIn("{include: [faulty-keep.yaml], audit: {given: [sunstone, tag=iron-key], ignore: "
                       "['unw* PLATE', 'endless *']}}"),
              Words{"unreachable tower"});
    EXPECT_EQ(loadError("{include: [faulty-keep.yaml], audit: {given: [sunston]}}"),
              "scene.yaml:1:47: error: audit.given: unknown item \"sunston\"; did you mean \"sunstone\"?");
    EXPECT_NE(loadError("{audit: {ignore: [unobtainble *]}}").find("did you mean \"unobtainable\""),
              std::string::npos);
}

TEST(Audit, AcceptsOneLoopAndStillFindsAnother) {
    const std::string scene = R"(
items: {ore: {price: 1}, bar: {price: 10}, gem: {price: 2, sellPrice: 3}}
recipes: {smelt: {inputs: [ore], outputs: [bar]}}
entities: {hero: {character: {}, wallet: {}}, smith: {shop: {endless: [ore, gem]}}}
)";
    const auto scriptWithout = [&](const std::string& name) {
        return joinWith(
            audited(scene + "audit: {ignore: [endless " + name + "]}", loopsOnly).at("endless coins").script,
            "; ");
    };
    EXPECT_EQ(scriptWithout("smelt"), "buy gem from smith; sell gem to smith");
    EXPECT_EQ(scriptWithout("gem"), "buy ore from smith; craft smelt; sell bar to smith");
}

TEST(Audit, CountsCopiesWithEverySeed) {
    const std::string scene = R"(
items: {pearl: {maxStack: 9}, ring: , necklace: }
recipes:
  ring: {inputs: [{item: pearl, count: 3}], outputs: [ring]}
  necklace: {inputs: [{item: pearl, count: 4}], outputs: [necklace]}
lootTables: {clam: {entries: [{item: pearl, chance: 0.5, count: [1, 3]}]}}
entities: {hero: {character: {}}, clam: {container: {}, inventory: {contents: [{table: clam}]}}}
seed: )";
    for (const char* seed : {"1", "2", "3", "4"}) {
        EXPECT_EQ(claimsIn(scene + seed), (Words{"uncraftable necklace", "unobtainable necklace"})) << seed;
    }
}

TEST(Audit, SeesWhatRoomAndPricesRuleOut) {
    const auto findings = audited(R"(
items: {anvil: {weight: 50}, crown: {price: 100}, gem: , map: }
lootTables: {unused: {entries: [map]}}
entities:
  hero: {inventory: {maxWeight: 10}, wallet: {coins: 99}}
  pile: {loot: anvil}
  stall: {shop: {endless: [crown]}}
  safe: {container: {}, lock: {accepts: code}, inventory: {contents: [gem]}}
)");
    EXPECT_EQ(
        findings.at("unobtainable anvil").message,
        "it lies about as pile, but the player can never take it: see its room, weight, filters and hooks");
    EXPECT_EQ(findings.at("unobtainable crown").message,
              "it is sold by stall for 100 coins, and the player can never pay that, or has no room for it");
    EXPECT_EQ(findings.at("unobtainable gem").message,
              "it is held by safe, which is locked, and no item is tagged code");
    EXPECT_EQ(findings.at("unobtainable map").message, "it is in the loot table unused, which nothing rolls");
}

TEST(Audit, LetsGearAndTonicsMeetARequirement) {
    EXPECT_EQ(claimsIn(R"(
items:
  belt: {equip: {slot: body, modifiers: {might: {flat: 2}}}}
  ring: {equip: {slot: ring, requires: {might: 3}, modifiers: {might: {flat: 2}}}}
  maul: {equip: {slot: mainhand, requires: {might: 7}}}
  book: {maxStack: 9, use: {consume: true, effects: [{type: raise, stat: wit, amount: 1}]}}
  hat: {equip: {slot: head, requires: {wit: 3}}}
  crown: {equip: {slot: head, requires: {wit: 4}}}
  anchor: {equip: {slot: offhand, requires: {might: 8}}}
audit: {given: ring}
entities: {hero: {character: {}, stats: {might: 1, wit: 0}, inventory: {contents: [belt, maul, hat, crown, anchor, {item: book, count: 3}]}}}
)"),
              (Words{"unwearable anchor", "unwearable crown"}));
}

TEST(Audit, ShowsALoopThatThePlayerCannotStartYet) {
    const auto findings = audited(R"(
items: {seed: {maxStack: 9}, almanac: {teaches: sow}}
recipes: {sow: {inputs: [seed], outputs: [{item: seed, count: 2}], mustLearn: true, requires: at field}}
entities: {hero: {character: {}, at: town}, town: {place: {}}, field: {place: {}}}
)",
                                  loopsOnly);
    EXPECT_EQ(findings.at("endless seed").setup,
              (Words{"teleport hero to field", "add almanac", "learn almanac", "add seed 1"}));
    EXPECT_EQ(findings.at("endless seed").script, Words{"craft sow"});
}

TEST(Audit, CallsNoLoopEndlessThatRunsSomethingDown) {
    const std::string market = R"(
items: {ore: {maxStack: 9, price: 3, sellPrice: 4}, herb: {price: 2}}
recipes: {forage: {outputs: [herb]}}
entities:
  hero: {character: {}, wallet: {}}
  stall: )";
    EXPECT_EQ(claimsIn(market + "{shop: {endless: [ore]}}", loopsOnly), Words{"endless coins"});
    // Its purse would run dry, but selling three pays for four.
    EXPECT_EQ(claimsIn(market + "{shop: {endless: [ore]}, wallet: {coins: 50}}", loopsOnly),
              Words{"endless ore"});
    EXPECT_EQ(claimsIn(market + "{shop: {}, inventory: {contents: [ore]}}", loopsOnly), Words{});
}

TEST(Audit, FindsTheCoinsSpentOnSomethingElse) {
    const auto findings = audited(R"(
items: {ticket: {price: 5}, sweet: {maxStack: 9, price: 2, sellPrice: 0}}
entities: {hero: {character: {}, wallet: {coins: 10}}, stall: {shop: {endless: [ticket, sweet]}}}
goal: has ticket
)");
    EXPECT_EQ(findings.at("dead-end has ticket").script, Words{"buy sweet 3 from stall"});
}

TEST(Audit, LeavesAllUndecidedWhenTimeIsUp) {
    Game game("include: [faulty-keep.yaml]");
    const AuditReport report = audit(game.session(), {.time = std::chrono::seconds(0)});
    EXPECT_TRUE(report.findings.empty());
    EXPECT_GT(report.undecided.size(), 10U);
    for (const Finding& finding : report.undecided) {
        EXPECT_EQ(finding.message, "the audit ran out of time; raise --timeout");
    }
}

TEST(Audit, KnowsWhereThePlayerStands) {
    EXPECT_EQ(claimsIn("entities: {camp: {place: {}}, hero: {character: {}, at: camp}}"), Words{});
    EXPECT_EQ(claimsIn(R"(
entities:
  north: {place: {}, region: {}}
  inn: {place: {region: north}}
  hero: {character: {}, at: inn}
)"),
              Words{});
}

TEST(Audit, AllowsForLootThatAStepRolledElsewhere) {
    Game game(R"(
items: {ruby: {}, opal: {}}
lootTables: {gems: {entries: [{item: ruby}, {item: opal}]}}
entities: {hall: {place: {}}, hero: {character: {}, at: hall}, chest: {at: hall, container: {}}, director: {}}
)");
    game.run("as director roll gems to chest");
    EXPECT_EQ(audit(game.session(), {}).toValue(), yaml("{findings: [], undecided: []}"));
}

TEST(Audit, DoesNotBlameABoxForTheLootThatItMightHold) {
    Game game(R"(
items: {box: {}, ruby: {weight: 3}, opal: {weight: 3}}
lootTables: {gems: {entries: [{item: ruby}, {item: opal}]}}
entities:
  hero: {character: {bagSlots: 2}, maxWeight: 4}
  strongbox: {item: box, container: {}, lock: {accepts: k}, inventory: {contents: [{table: gems}]}}
)");
    EXPECT_EQ(audit(game.session(), {}).toValue()["findings"], Value::list());
}

TEST(Audit, DoesNotClearAGoalThatALongWaitLoses) {
    const auto withCoins = [](int coins) {
        return formatted(R"(
items: {{sword: {{price: 50}}}}
entities:
  hero: {{character: {{}}, wallet: {{coins: {}}}, hooks: {{tick: [pay -1]}}}}
  smith: {{shop: {{endless: [sword], buys: []}}}}
goal: has sword
)",
                         coins);
    };
    EXPECT_EQ(audited(withCoins(320)).at("dead-end has sword").script, Words{"wait 271"});
    EXPECT_EQ(audited(withCoins(2000), {.depth = 1}).at("dead-end has sword").script, Words{"wait 1951"});
}

TEST(Audit, PassesAGoalOnlyIfSomeOutcomeOfTheRollsReachesIt) {
    const std::string scene = R"(
items: {sun: , moon: , dial: }
recipes: {dial: {inputs: [sun, moon], outputs: [dial]}}
lootTables: {once: {entries: [sun, moon]}, twice: {rolls: 2, entries: [sun, moon]}, outer: {entries: [{table: once}]}}
goal: has sun and has moon
entities:
  hero: {character: {}}
  )";
    const AuditOptions reach{
        .only = {FindingKind::impossibleGoal, FindingKind::unobtainable, FindingKind::uncraftable}};
    for (const char* source : {"boss: {health: 1, drops: once}", "boss: {health: 1, drops: outer}",
                               "chest: {container: {}, inventory: {contents: [{table: once}]}}",
                               "boss: {health: 1, hooks: {death: [roll once to $actor]}}"}) {
        EXPECT_EQ(claimsIn(scene + source, reach),
                  (Words{"impossible-goal has sun and has moon", "uncraftable dial", "unobtainable dial"}))
            << source;
    }
    for (const char* source : {"boss: {health: 1, drops: twice}",
                               "boss: {health: 1, drops: once}\n  imp: {health: 1, drops: once}",
                               "boss: {health: 1, drops: once}\naudit: {respawns: boss}"}) {
        EXPECT_EQ(claimsIn(scene + source, reach), Words{}) << source;
    }
}

TEST(Audit, CountsTheDropsOfWhatRespawnsAsUnlimited) {
    const std::string scene = R"(
items: {tail: {maxStack: 5000}, rope: , fang: }
recipes: {rope: {inputs: [{item: tail, count: 3000}], outputs: [rope]}}
lootTables: {rat: {entries: [{item: tail, chance: 0.01}]}, wolf: {entries: [fang]}}
entities:
  hero: {character: {}, at: den}
  den: {place: {}}
  moor: {place: {}}
  rat: {at: den, health: 5000000, drops: rat, tags: [vermin]}
  wolf: {at: moor, health: 1, drops: wolf}
audit:
  ignore: [unreachable moor]
  )";
    EXPECT_EQ(claimsIn(scene), (Words{"uncraftable rope", "unobtainable fang", "unobtainable rope"}));
    for (const char* entry : {"rat", "tag=vermin", "'*'"}) {
        EXPECT_EQ(claimsIn(scene + "respawns: " + entry), Words{"unobtainable fang"}) << entry;
    }
    EXPECT_EQ(loadError(scene + "respawns: ratt"),
              "scene.yaml:13:13: error: audit.respawns: unknown entity \"ratt\"; did you mean \"rat\"?");
    EXPECT_NE(loadError(scene + "respawns: den").find("\"den\" needs `health` and `drops`"),
              std::string::npos);
    EXPECT_NE(loadError(scene + "respawns: tag=boss").find("has the tag \"boss\""), std::string::npos);
}

TEST(Audit, DoesNotCountTheLootOfPastRollsTwice) {
    const std::string scene = R"(
items: {tail: {maxStack: 9999}}
lootTables: {rat: {entries: [{item: tail, chance: 0.99}]}}
entities:
  hero: {character: {}}
)";
    EXPECT_EQ(claimsIn(scene +
                       "  chest: {inventory: {contents: [{table: rat, count: 2000}]}}\ngoal: has tail 2001"),
              Words{"impossible-goal has tail 2001"});
    const auto afterAKill = [&](const std::string& goal) {
        Game game(scene + "  rat: {health: 1, drops: rat}\ngoal: " + goal);
        game.run("hit rat\ndespawn rat");
        return game.snapshot();
    };
    EXPECT_EQ(claimsIn(afterAKill("has tail"), {.only = {FindingKind::impossibleGoal}}), Words{});
    EXPECT_NE(doubtOf(FindingKind::impossibleGoal, afterAKill("has tail 2")).find("already been rolled"),
              std::string::npos);
}

TEST(Audit, DoesNotPassOnTheContentsOfTwoRivalDrops) {
    const std::string scene = R"(
items:
  sun: {gem: {}}
  moon: {gem: {}}
  ring: {sockets: 1}
  band: {sockets: 1}
  box: {entity: {container: {}, inventory: {contents: [sun]}}}
  sack: {entity: {container: {}, inventory: {contents: [moon]}}}
  urn: {entity: {container: {}, hooks: {open: [add moon to $actor]}}}
goal: has sun and has moon
entities: {hero: {character: {}}, rat: {health: 1, drops: rat}}
lootTables:
  rat:
    entries: )";
    for (const char* entries :
         {"[box, sack]", "[sun, sack]", "[sun, urn]",
          "[{item: ring, data: {sockets: [sun]}}, {item: band, data: {sockets: [moon]}}]"}) {
        const auto passes = [&](const std::string& rolls) {
            Game game(scene + entries + "\n    rolls: " + rolls);
            const AuditReport report =
                audit(game.session(), {.only = {FindingKind::impossibleGoal}, .effort = 40'000});
            return report.findings.empty() && report.undecided.empty();
        };
        EXPECT_FALSE(passes("1")) << entries;
        EXPECT_TRUE(passes("2")) << entries;
    }
}

TEST(Audit, ProvesNothingFromItsOwnLimitOnRespawns) {
    const std::string scene = R"(
items: {bag: {entity: {inventory: {slots: 1}}}, key: }
lootTables: {rat: {entries: [bag]}}
entities: {hero: {character: {bagSlots: 99}}, rat: {health: 1, drops: rat}, hook: {loot: key}}
audit: {respawns: rat}
)";
    EXPECT_EQ(claimsIn(scene + "goal: has bag and has key 2"),
              Words{"impossible-goal has bag and has key 2"});
    EXPECT_NE(doubtOf(FindingKind::impossibleGoal, scene + "goal: has bag 65").find("respawns than"),
              std::string::npos);
}

TEST(Audit, FollowsLongChainsOfRoomsAndRecipes) {
    std::string items = "items:\n  part0:\n";
    std::string recipes = "recipes:\n";
    std::string entities =
        "entities:\n  hero: {at: room0, inventory: {contents: [part0]}}\n  room1200: {place: {}}\n";
    for (int link = 0; link < 1200; ++link) {
        items += formatted("  part{}:\n", link + 1);
        recipes += formatted("  make{0}: {{inputs: [part{0}], outputs: [part{1}]}}\n", link, link + 1);
        entities += formatted("  room{}: {{place: {{exits: {{on: room{}}}}}}}\n", link, link + 1);
    }
    EXPECT_EQ(claimsIn(items + recipes + entities), Words{});
}

}  // namespace
}  // namespace satchel::test
