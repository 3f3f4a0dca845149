#include "analysis/audit/auditing.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

std::string townWith(const std::string& items, const std::string& entities) {
    return "components: {state: {fields: {done: false}}}\nitems: {" + items +
           "}\nentities: {hero: {character: {}, health: 10, wallet: {coins: 20}}, " + entities + "}\n";
}

std::string loopOf(const std::string& items, const std::string& entities, const std::string& more = "") {
    return scriptOf(FindingKind::endless, townWith(items, entities) + more);
}

TEST(Loops, PassThroughTheContentsOfABoughtContainer) {
    const std::string potion =
        "potion: {price: 20, maxStack: 5}, key: {price: 30, tags: [key], use: {consume: true}}, kit: {price: "
        "10, entity: {container: {}, inventory: {contents: [{item: potion, count: 3}]}";
    const std::string smith = "smith: {shop: {endless: [kit, key]}}";
    EXPECT_EQ(
        loopOf(potion + "}}", smith),
        "buy kit from smith; open kit; take potion from kit; sell kit to smith; sell potion 3 to smith");
    EXPECT_EQ(loopOf(potion + ", lock: {accepts: key}}}", smith), "none");
}

TEST(Loops, PassThroughASocket) {
    EXPECT_EQ(
        loopOf("ore: {price: 2}, ruby: {price: 100, gem: {}}, ring: {sockets: 1, price: 2}",
               "smith: {shop: {endless: [ore]}}",
               "recipes: {ring: {inputs: [ore], outputs: [{item: ring, data: {sockets: [{item: ruby}]}}]}}"),
        "buy ore from smith; craft ring; unsocket ring; sell ruby to smith; sell ring");
}

TEST(Loops, PassThroughAUse) {
    const std::string farm = "farm: {shop: {endless: [egg], buys: [bird]}}";
    EXPECT_EQ(
        loopOf(
            "hen: {price: 30, tags: [bird]}, egg: {price: 10, use: {consume: true}, hooks: {use: [add hen]}}",
            farm),
        "buy egg from farm; use egg; sell hen to farm");
    const auto withCharges = [&](int charges) {
        return loopOf(formatted("egg: {{price: 5, maxCharges: {}, use: {{consume: true, cooldownSeconds: 2, "
                                "effects: [{{type: coins, amount: 2}}]}}}}",
                                charges),
                      farm);
    };
    EXPECT_EQ(withCharges(2), "none");
    EXPECT_EQ(withCharges(3), "buy egg from farm; use egg; wait 2; use egg; wait 2; use egg; wait 2");
    EXPECT_EQ(loopOf("egg: {price: 5, maxDurability: 2, hooks: {use: [degrade $item 1, pay 2]}}", farm),
              "none");
}

TEST(Loops, PassThroughAHookUnlessSomethingRunsOut) {
    const auto withHooks = [](const std::string& hooks, const std::string& others = "") {
        return loopOf("fish: {price: 4, maxStack: 9}",
                      "stall: {shop: {endless: [fish]}}, chest: {container: {}, target: {}, state: {}, "
                      "wallet: {coins: 50}, hooks: {" +
                          hooks + "}}" + others);
    };
    const std::string once =
        "open: [if /entities/$self/state/done == false then pay 5 to $actor, set $self.state.done true]";
    EXPECT_EQ(withHooks("open: [pay 5 to $actor]"), "open chest; close chest");
    EXPECT_EQ(withHooks(once), "none");
    EXPECT_EQ(withHooks("open: [if /entities/chest/state/done == true then refuse empty, pay 5 to $actor, "
                        "set chest.state.done true]"),
              "none");
    EXPECT_NE(withHooks(once, ", lever: {container: {}, hooks: {open: [set chest.state.done false]}}")
                  .find("open lever"),
              std::string::npos);
    EXPECT_EQ(withHooks("open: [pay 5 to $actor, despawn $self]"), "none");
    EXPECT_EQ(withHooks("open: [pay 5 to $actor, damage 1 to $actor]"), "none");
    EXPECT_EQ(withHooks("open: [pay 5 to $actor, pay -5]"), "none");
    EXPECT_EQ(withHooks("tick: [pay 5 to $actor]"), "none");
    EXPECT_EQ(withHooks("accept: [remove $item from $actor, pay 4 to $actor]"), "none");
    EXPECT_EQ(withHooks("accept: [remove $item from $actor, pay 5 to $actor]"),
              "buy fish from stall; use fish on chest");
    EXPECT_EQ(withHooks("open: [if has fish in $actor then pay 4 to $actor, if has fish in $actor then "
                        "remove fish from $actor]"),
              "none");
    // Without `exact`, the hook settles for one fish.
    EXPECT_EQ(withHooks("open: [remove fish 3 from $actor exact, pay 9 to $actor]"), "none");
    EXPECT_EQ(withHooks("open: [remove fish 3 from $actor, pay 9 to $actor]"),
              "buy fish from stall; open chest; close chest");
}

TEST(Loops, PassThroughARemainderThatAPlainTargetLeaves) {
    EXPECT_EQ(loopOf("milk: {price: 1, use: {consume: true}, remainder: bottle}, bottle: {price: 20}",
                     "stall: {shop: {endless: [milk]}}, cat: {target: {}}"),
              "buy milk from stall; use milk on cat; sell bottle to stall");
}

TEST(Loops, AreNotRuledOutByAGuardThatThePlayerCanReset) {
    const auto guardedBy = [](const std::string& part) {
        return townWith("key: {}",
                        formatted("jar: {{container: {{}}, lock: {{open: {1}}}}}, box: {{container: {{}}, "
                                  "hooks: {{open: [if /entities/jar/{0}/open == true then refuse closed, set "
                                  "jar.{0}.open true, pay 5 to $actor]}}}}",
                                  part, part == "container"));
    };
    EXPECT_NE(doubtOf(FindingKind::endless, guardedBy("container")).find("through box"), std::string::npos);
    EXPECT_EQ(scriptOf(FindingKind::endless, guardedBy("lock")), "none");
    const std::string relocking =
        loopOf("key: {tags: [key]}",
               "jar: {container: {}, lock: {open: true, accepts: key}}, stall: {shop: {endless: [key]}}, "
               "box: {container: {}, hooks: {open: [if /entities/jar/lock/open == false then refuse locked, "
               "set jar.lock.open false, pay 5 to $actor]}}");
    EXPECT_NE(relocking.find("use key on jar"), std::string::npos);
}

TEST(Loops, AreNotRuledOutByWhatASpawnedEntityLoses) {
    for (const std::string loss :
         {"despawn ghost", "pay -5 to ghost, despawn ghost", "as ghost pay -5, despawn ghost"}) {
        EXPECT_EQ(
            loopOf("", "box: {container: {}, hooks: {open: ['spawn ghost {\"wallet\": {\"coins\": 5}}', " +
                           loss + ", pay 5 to $actor]}}"),
            "open box; close box")
            << loss;
    }
}

TEST(Loops, AreUndecidedOnceAHookMayHaveAddedRulesToTheWorld) {
    const auto once = [](const std::string& step) {
        return "components: {state: {fields: {done: false}}, rich: {hooks: {close: [pay 5 to "
               "$actor]}}}\nitems: {tea: {price: 2}}\n"
               "entities: {hero: {character: {}, wallet: {}}, jar: {container: {}}, box: {container: {}, "
               "state: {}, hooks: {open: "
               "[if /entities/box/state/done == true then refuse empty, set box.state.done true, '" +
               step + "']}}}";
    };
    for (const char* step :
         {R"(spawn urn {"container": {}, "hooks": {"open": ["pay 5 to hero"]}})",
          R"(spawn urn {"shop": {"endless": ["tea"], "buyback": 2}})", "attach jar rich"}) {
        EXPECT_NE(doubtOf(FindingKind::endless, once(step)).find("may give anything"), std::string::npos)
            << step;
    }
    EXPECT_EQ(scriptOf(FindingKind::endless, once("attach jar state")), "none");
    EXPECT_EQ(scriptOf(FindingKind::endless, once(R"(spawn urn {"loot": "tea"})")), "none");
}

TEST(Loops, CountTheWeakestHitThatThePlayerCanDeal) {
    const auto withDummy = [](const std::string& hero, const std::string& glove) {
        return "items: {salve: {price: 2, use: {consume: true, others: true, effects: [{type: heal, amount: "
               "1}]}}, glove: {equip: {slot: hands, modifiers: {damage: " +
               glove + "}}}}\nentities: {hero: {character: {}, wallet: {coins: 9}" + hero +
               "}, pile: {loot: glove}, stall: {shop: {endless: [salve]}}, dummy: {health: 5, hooks: {hit: "
               "[pay 1 to $actor]}}}";
    };
    const auto passes = [&](const std::string& hero, const std::string& glove) {
        Game game(withDummy(hero, glove));
        const AuditReport report = audit(game.session(), {.only = {FindingKind::endless}});
        return report.findings.empty() && report.undecided.empty();
    };
    EXPECT_TRUE(passes("", "{flat: 3}"));
    EXPECT_TRUE(passes(", stats: {damage: 1}", "{percent: 0.5}"));
    EXPECT_FALSE(passes(", stats: {damage: 0.25}", "{flat: 3}"));
    EXPECT_FALSE(passes(", stats: {damage: 1}", "{flat: -1}"));
    EXPECT_FALSE(passes("", "{percent: 0.5}"));
}

TEST(Loops, PassThroughAShopThatIsAnItem) {
    EXPECT_EQ(loopOf("tea: {price: 2}, cart: {entity: {shop: {endless: [tea], buyback: 2}}}", ""),
              "buy tea from cart; sell tea to cart");
}

TEST(Loops, ThroughLootAreUndecidedOnlyIfTheyGainOnAverage) {
    const auto withChance = [](const char* chance) {
        return townWith(
                   "gem: {price: 60}, clam: {price: 10, use: {consume: true}, hooks: {use: [roll pearls]}}",
                   "stall: {shop: {endless: [clam]}}") +
               "lootTables: {pearls: {entries: [{item: gem, weight: 1}, {nothing: true, weight: " + chance +
               "}]}}";
    };
    EXPECT_EQ(scriptOf(FindingKind::endless, withChance("2")), "none");
    EXPECT_EQ(doubtOf(FindingKind::endless, withChance("1.9")),
              "a loop through clam may gain, as it rolls the loot table pearls, and gains on average; if "
              "that is meant, "
              "accept it with `ignore: [endless clam]`");
}

TEST(Loops, WalkBetweenTheirPlaces) {
    const auto coast = [](const std::string& wayBack) {
        return scriptOf(FindingKind::endless, R"(
items: {tar: {price: 10}}
entities:
  hero: {character: {}, wallet: {coins: 20}, at: pit}
  digger: {at: pit, shop: {endless: [tar], markup: 0.5, buys: []}}
  wright: {at: quay, shop: {buyback: 0.9}}
  gate: {at: pit, container: {}, lock: {accepts: key}}
  pit: {place: {exits: {down: {to: quay, door: gate}}}}
  quay: {place: {exits: {)" + wayBack + "}}}");
    };
    EXPECT_EQ(coast(""), "none");
    EXPECT_EQ(coast("up: pit"), "buy tar from digger; go down; sell tar to wright; go up");
}

TEST(Loops, AreNotHiddenByAnAcceptedLoopThatSharesATrade) {
    const std::string smith = "smith: {shop: {endless: [ore, wire]}}";
    const std::string recipes =
        "recipes: {dagger: {inputs: [ore], outputs: [dagger]}, crown: {inputs: [ore, wire], outputs: "
        "[crown]}}\n";
    const std::string others = "wire: {price: 1}, crown: {price: 8}, ";
    const std::string script = "buy ore from smith; buy wire from smith; craft crown; sell crown to smith";
    EXPECT_EQ(loopOf(others + "ore: {price: 2}, dagger: {price: 100}", smith,
                     recipes + "audit: {ignore: [endless dagger]}"),
              script);
    EXPECT_EQ(loopOf(others + "ore: {price: 2, sellPrice: 50}, dagger: ", smith,
                     recipes + "audit: {ignore: [endless ore]}"),
              script);
}

TEST(Loops, AreRuledOutAmongShopsWithWalletsAndStock) {
    std::string items;
    std::string shops;
    for (int index = 0; index < 40; ++index) {
        items += formatted("i{}: {{price: {}}}, ", index, 2 + index % 7);
        shops +=
            index < 5
                ? formatted(
                      "shop{0}: {{wallet: {{coins: 100}}, shop: {{keeps: true, endless: [i{0}, i1{0}]}}}}, ",
                      index)
                : "";
    }
    EXPECT_EQ(loopOf(items, shops), "none");
}

}  // namespace
}  // namespace satchel::test
