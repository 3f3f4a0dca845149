#include <gtest/gtest.h>

#include <regex>

#include "base/text.hpp"
#include "session/session.hpp"
#include "support/game.hpp"
#include "support/holdings.hpp"

namespace satchel::test {
namespace {

const std::string manor = R"(
items:
  ore: {maxStack: 9}
  relic: {maxStack: 3}
  ruby: {gem: {modifiers: {might: {flat: 1}}}}
  opal: {gem: {}}
  sword: {sockets: 2, equip: {slot: mainhand}, salvage: [ore]}
  pouch: {price: 2, entity: {holder: {}, inventory: {slots: 3}, wallet: {}}}
  note: {teaches: smelt}
enchantments: {keen: {modifiers: {might: {flat: 10}}}}
recipes: {smelt: {outputs: [ore], mustLearn: true}}
components: {quest: {fields: {stage: 0}}}
entities:
  hero:
    character: {bagSlots: 3}
    wallet: {coins: 10}
    quest: {}
    sections: {belt: {slots: 1, contents: [ore]}, tray: {grid: {columns: 2, rows: 1}}}
  chest: {holder: {}, inventory: {slots: 2, contents: [relic, note]}}
  miser: {wallet: {coins: 7}, health: 5}
  heap: {loot: {item: relic, count: 3}}
  idol: {item: opal, holder: {}, inventory: {slots: 1}, wallet: {}}
  fence: {shop: {}}
)";

std::string replaced(const std::string& scene, const std::string& pattern, const std::string& replacement) {
    return std::regex_replace(scene, std::regex(pattern), replacement);
}

std::string mistyped(const std::string& id) {
    return replaced(manor, "\\b" + id + "\\b", id + 'x');
}

/// Plays the steps in one scene from this save, and saves again.
Value savedAfter(const std::string& scene, const Value& save, const std::string& steps) {
    Game game(scene, save);
    game.run(steps);
    return game.value("save");
}

bool warnsOf(const Game& game, const std::string& words) {
    return core::joinWith(game.warnings(), "\n").find(words) != std::string::npos;
}

TEST(SetAside, GivesBackTheSameWorldAfterAMistypedId) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"relic", "take relic from chest\nadd relic to tray\ntake relic 1 from heap"},
        {"relic", "add relic to tray\nadd ore to tray\nadd pouch\nadd relic to pouch-1"},
        {"relic", "take heap\ndrop relic"},
        {"sword", "add sword equip=auto"},
        {"ruby", "add sword\nadd ruby\nsocket ruby in sword\nadd opal\nsocket opal in sword"},
        {"keen", "add sword equip=auto\nenchant sword keen"},
        {"pouch", "add pouch\npay 4 to pouch-1\nadd pouch\ndrop pouch-2"},
        {"opal", "take idol"},
        {"idol", "take idol\npay 3 to idol"},
        {"smelt", "take note\nlearn note"},
        {"quest", "set hero.quest.stage 2"},
        {"stage", "set hero.quest.stage 2"},
        {"belt", "remove ore from belt"},
        {"chest", "remove relic from chest\nremove note from chest"},
        {"miser", "pay 2 to miser"},
        {"miser", "despawn miser"},
        {"heap", "take heap"},
    };
    for (const auto& [id, steps] : cases) {
        SCOPED_TRACE(id + " after " + steps);
        Game game(manor);
        game.run(steps);
        const Value twice =
            savedAfter(mistyped(id), savedAfter(mistyped(id), game.value("save"), "look"), "reload");
        Game mended(manor, twice);
        EXPECT_EQ(mended.value("dump")["entities"], game.value("dump")["entities"]);
        EXPECT_EQ(mended.warnings(), core::Words());
        EXPECT_TRUE(mended.value("save")["$setAside"]["player"].isNull());
    }
}

TEST(SetAside, IsNotInPlayAndDrawsAWarningAtEveryLoad) {
    Value save = savedAfter(manor, {}, "add relic 2");
    for (int load = 0; load < 2; ++load) {
        Game game(mistyped("relic"), save);
        EXPECT_EQ(game.stacks(), "");
        EXPECT_TRUE(warnsOf(game, "set aside \"relic\" ×2"));
        save = game.value("save");
    }
}

TEST(SetAside, ReturnsToFreeRoomOrTheGroundIfItsSlotIsTaken) {
    const Value first = savedAfter(manor, {}, "add relic 6");
    const std::string fill = "add note 3 to inventory\nadd note to tray";
    Game game(manor, savedAfter(mistyped("relic"), first, fill));
    EXPECT_EQ(game.stacks("hero", "tray"), "s1: note ×1 at 0,0, s2: relic ×3 at 1,0");
    EXPECT_EQ(game.loot(), "heap: relic ×3, loot-1: relic ×3");
}

TEST(SetAside, LeavesOutWhatLoadingHandedToThePlayer) {
    const Value first = savedAfter(manor, {}, "add pouch\nadd ore 2 to pouch-1");
    Game game(manor, savedAfter(mistyped("pouch"), first, "expect count ore == 3"));
    EXPECT_EQ(game.stacks(), "0: ore ×2, 1: pouch ×1 (pouch-1)");
    EXPECT_EQ(game.stacks("pouch-1"), "");
}

TEST(SetAside, KeepsTheCoinsOfAWalletThatTheSceneRemoved) {
    const std::string penniless = replaced(manor, "    wallet: \\{coins: 10\\}\n", "");
    for (const int paid : {-10, 5}) {
        const Value first = savedAfter(manor, {}, "pay " + std::to_string(paid));
        EXPECT_EQ(Game(manor, savedAfter(penniless, first, "look")).at("hero/wallet/coins"),
                  Value(10 + paid));
    }
}

TEST(SetAside, UnknownGemsAndEnchantmentsDoNothing) {
    const Value first =
        savedAfter(manor, {}, "add sword equip=auto\nadd ruby\nsocket ruby in sword\nenchant sword keen");
    Game(mistyped("ruby"), first).run("expect stat might == 10");
    Game(mistyped("keen"), first).run("expect stat might == 1");
}

TEST(SetAside, OutlivesTheCopyOrTheEntityThatHadIt) {
    const Value gem = savedAfter(manor, {}, "add sword\nadd ruby\nsocket ruby in sword");
    Game(manor, savedAfter(mistyped("ruby"), gem, "salvage sword")).run("expect count ruby == 1");
    const Value held = savedAfter(manor, {}, "add pouch\nadd relic 2 to pouch-1");
    Game(manor, savedAfter(mistyped("relic"), held, "sell pouch")).run("expect count relic == 2");
    const Value coins = savedAfter(manor, {}, "add pouch\npay 7 to pouch-1");
    const std::string noPurse = replaced(manor, "slots: 3\\}, wallet: \\{\\}", "slots: 3}");
    Game(manor, savedAfter(noPurse, coins, "sell pouch")).run("expect coins == 18");
}

TEST(SetAside, IsDiscardedOnlyOnceItsItemIsRetired) {
    const std::string retired = replaced(manor, "ruby: \\{", "ruby: {retired: true, ");
    const Value setAside = savedAfter(mistyped("ruby"), savedAfter(manor, {}, "add ruby"), "look");
    Game game(retired, setAside);
    EXPECT_TRUE(warnsOf(game, "discarded \"ruby\""));
    Game(manor, game.value("save")).run("expect count ruby == 0");
}

TEST(SetAside, SurvivesASnapshot) {
    Game game(mistyped("relic"), savedAfter(manor, {}, "add relic 2\ndrop relic\nadd relic"));
    Game resumed(game.snapshot());
    Game mended(manor, resumed.value("save"));
    EXPECT_EQ(mended.stacks(), "0: relic ×1");
    EXPECT_EQ(mended.loot(), "heap: relic ×3, loot-1: relic ×2");
}

TEST(SetAside, StaysWithAGuestWhoJoinsAndLeaves) {
    const Value first = savedAfter(manor, {}, "join ana\nadd relic to ana\nas ana take idol\nleave ana");
    const std::string both = replaced(mistyped("relic"), "\\bopal\\b", "opl");
    Game game(manor, savedAfter(both, first, "join ana\nas ana expect count relicx == 0\nleave ana"));
    EXPECT_TRUE(game.at("idol").isNull());
    game.run("join ana");
    EXPECT_EQ(game.stacks("ana"), "0: relic ×1, 1: opal ×1 (idol)");
}

TEST(SetAside, TakesNoGoneIdThatTheNextLoadWouldRefuse) {
    for (const std::string gone : {"0", "[heap, 'a!']"}) {
        EXPECT_NE(loadError(manor, yaml("engine: {world: {gone: " + gone + "}}")).find("is not an id"),
                  std::string::npos)
            << gone;
    }
}

TEST(SetAside, DataWithoutAnItemStillLoadsAfterASave) {
    const Value first = yaml("engine: {world: {entities: {miser: {data: {mark: 1}}}}}");
    const Value again = savedAfter(manor, savedAfter(manor, first, "reload"), "reload");
    EXPECT_EQ(again["engine"]["world"]["entities"]["miser"]["setAside"]["state"], yaml("data: {mark: 1}"));
}

TEST(SetAside, IsRefusedWithItsPlaceIfItIsMalformed) {
    EXPECT_NE(loadError(manor, yaml("{engine: {}, $setAside: {stacks: [3]}}")).find("a map with `stack`"),
              std::string::npos);
}

TEST(UntouchedState, FollowsThePatch) {
    const Value save = savedAfter(manor, {}, "take note\nput note in chest\nreload\nwait 5");
    Game fresh(replaced(replaced(manor, "health: 5", "health: 50"), "count: 3", "count: 2"), save);
    EXPECT_EQ(fresh.at("miser/health/current"), Value(50));
    EXPECT_EQ(fresh.loot(), "heap: relic ×2");
    EXPECT_EQ(save["engine"]["world"]["entities"], Value::map());
}

TEST(UntouchedState, IsNotHandedOutWhenItsHolderIsRenamed) {
    for (const char* id : {"chest", "heap", "belt"}) {
        Game game(mistyped(id), Game(manor).value("save"));
        EXPECT_EQ(game.stacks(), "") << id;
        EXPECT_EQ(game.warnings(), core::Words()) << id;
    }
}

TEST(UntouchedState, IsNotWhatASaveOnceHad) {
    const Value emptied = savedAfter(manor, {}, "remove relic from chest\nremove note from chest");
    const std::string startsEmpty = replaced(manor, ", contents: \\[relic, note\\]", "");
    EXPECT_EQ(Game(manor, savedAfter(startsEmpty, emptied, "look")).stacks("chest"), "");
}

const std::string renamed = R"(
items: {ore: {}, note: {teaches: smelt}, key: {}}
recipes: {refine: {aliases: [smelt], outputs: [ore], mustLearn: true}}
player: hero
entities:
  knight: {aliases: [hero], character: {}, at: hall}
  lobby: {aliases: [hall], place: {exits: {out: {to: yard, door: chest}}}}
  court: {aliases: [yard], place: {}}
  crate: {aliases: [chest, Old box], at: hall, container: {}, inventory: {contents: [note, {entity: spare}]}}
  master: {aliases: spare, item: key}
  mouse: {aliases: [rat], at: hall, health: 1}
)";

TEST(Aliases, NameRecipesAndEntitiesInScenesAndSteps) {
    Game game(renamed);
    game.run("open old box\ntake note from chest\ntake spare\nlearn note\ncraft smelt\nhit rat\ngo yard");
    game.run("expect at yard and dead rat and has ore\nas hero drop spare");
    EXPECT_EQ(game.at("knight/recipes"), yaml("[refine]"));
    Game(game.snapshot()).run("expect at yard");
}

TEST(Aliases, CarryASaveOver) {
    const std::string first = R"(
items: {ore: {}, note: {teaches: smelt}, key: {}}
recipes: {smelt: {outputs: [ore], mustLearn: true}}
entities:
  hero: {character: {}, at: hall}
  hall: {place: {exits: {out: yard}}}
  yard: {place: {}}
  chest: {at: hall, container: {}, inventory: {contents: [note, {entity: spare}]}}
  spare: {item: key}
  rat: {at: hall, health: 1})";
    Game game(renamed,
              savedAfter(first, {}, "open chest\ntake note\ntake spare\nlearn note\ndespawn rat\ngo out"));
    EXPECT_EQ(game.warnings(), core::Words());
    EXPECT_EQ(game.stacks("knight") + game.stacks("crate"), "1: key ×1 (master)");
    EXPECT_EQ(game.at("knight/at"), Value("court"));
    EXPECT_TRUE(game.at("mouse").isNull());
    game.run("craft refine");
}

TEST(Aliases, DoNotClaimAGuestOfThatName) {
    const Value save = savedAfter(manor, {}, "join ana\nadd ruby to ana\nleave ana");
    for (const char* id : {"hero", "chest"}) {
        const std::string opening = std::string(id) == "hero" ? "  hero:\n" : "  chest: \\{";
        const std::string aliased =
            std::string(id) == "hero" ? "$&    aliases: [ana]\n" : "$&aliases: [ana], ";
        Game game(replaced(manor, opening, aliased), save);
        game.run("join ana\nreload");
        EXPECT_EQ(game.stacks("ana"), "0: ruby ×1") << id;
        EXPECT_EQ(game.stacks("chest"), "0: relic ×1, 1: note ×1") << id;
    }
}

TEST(SetAside, AnUnknownGemOutlivesEveryWayOfDestroyingItsHost) {
    const Value gem = savedAfter(manor, {}, "add sword\nadd ruby\nsocket ruby in sword");
    for (const char* steps : {"drop sword\ndespawn loot-1", "equip sword\ndetach hero equipment"}) {
        Game(manor, savedAfter(mistyped("ruby"), gem, steps)).run("expect count ruby == 1");
    }
    const std::string shattering =
        replaced(mistyped("ruby"), "sockets: 2,", "sockets: 2, entity: {hooks: {drop: [remove $item]}},");
    Game(manor, savedAfter(shattering, gem, "drop sword")).run("expect count ruby == 1");
}

TEST(SetAside, WhatAPatchedEntityOnceWasOutlivesIt) {
    const Value pile = savedAfter(manor, {}, "take relic 1 from heap");
    const std::string patched = replaced(manor, "heap: \\{loot: .*", "heap: {item: note}");
    Game(manor, savedAfter(patched, pile, "take heap\nremove note")).run("expect count relic == 3");
}

TEST(SetAside, DoesNotDoubleACarriedEntityThatAPatchMadeFixed) {
    const std::string portable = replaced(manor, "inventory: \\{slots: 1\\}, wallet: \\{\\}",
                                          "inventory: {slots: 1, contents: [sword]}, wallet: {coins: 4}");
    Game first(portable);
    first.run("take idol");
    const auto holdings = copiesAndCoinsIn(first.session().world());
    Game patched(replaced(portable, "item: opal, ", ""), first.value("save"));
    EXPECT_EQ(patched.stacks(), "0: opal ×1, 1: sword ×1");
    EXPECT_EQ(patched.stacks("idol"), "");
    for (const Value& save : {patched.value("save"), Game(patched.snapshot()).value("save")}) {
        Game restored(portable, save);
        restored.run("reload");
        EXPECT_EQ(copiesAndCoinsIn(restored.session().world()), holdings);
        EXPECT_EQ(restored.at("idol/heldBy"), Value("hero"));
    }
}

TEST(SetAside, DoesNotDoubleTheContentsOfACarriedPouchThatAPatchMadeFixed) {
    const std::string portable = R"(
items: {gem: {}, pouch: {entity: {inventory: {slots: 1}, wallet: {}}}}
entities: {hero: {character: {}}, sack: {item: pouch, inventory: {contents: [gem]}, wallet: {coins: 4}}})";
    const std::string fixed = replaced(portable, "item: pouch", "holder: {}");
    Game first(portable);
    first.run("take sack");
    const auto holdings = copiesAndCoinsIn(first.session().world());
    Game patched(fixed, first.value("save"));
    EXPECT_EQ(patched.stacks("sack"), "");
    EXPECT_EQ(copiesAndCoinsIn(patched.session().world()), holdings);
    EXPECT_EQ(copiesAndCoinsIn(Game(fixed, patched.value("save")).session().world()), holdings);
}

TEST(SetAside, DoesNotDoubleWhatPlayTookOutOfACarriedEntityThatAPatchMadeFixed) {
    const std::string portable = R"(
items: {gem: {maxStack: 9}, sack: {}}
entities: {hero: {character: {}}, bag: {item: sack, holder: {}, inventory: {contents: [{item: gem, count: 3}]}}})";
    for (const std::string count : {"1", "2"}) {
        const Value save = savedAfter(portable, {}, "take bag\ntake gem " + count + " from bag");
        Game(replaced(portable, "item: sack, ", ""), save)
            .run("expect count gem == 3 and count gem in bag == 0");
    }
}

TEST(SetAside, NamesTheHolderThatGetsTheContents) {
    Game first(replaced(manor, "chest: \\{holder: \\{\\}, inventory: \\{slots: 2",
                        "chest: {holder: {}, inventory: {slots: 4"));
    first.run("add sword to idol\ntake idol\nput opal in chest");
    EXPECT_TRUE(warnsOf(Game(mistyped("idol"), first.value("save")), "went to free room in chest"));
}

TEST(Wallets, OfABagAreNotDestroyedWithIt) {
    Game game(R"(
items: {ore: {}, pouch: {price: 2, salvage: [ore], entity: {wallet: {coins: 3}}}}
recipes: {melt: {inputs: [pouch], outputs: [ore]}}
entities: {hero: {character: {}, wallet: {}}, fence: {shop: {}}})");
    game.run("add pouch");
    for (const char* step : {"sell pouch", "salvage pouch", "craft melt"}) {
        EXPECT_EQ(game.outcome(step), "refused not-empty") << step;
    }
    game.run("pay -3 to pouch-1\nsell pouch");
}

TEST(Aliases, ThatComeLateJoinBothRecords) {
    const Value save = yaml(R"(
engine: {world: {entities: {trunk: {inventory: {slots: [ore, null]}, wallet: {coins: 1}}}}}
$setAside: {entities: {chest: {inventory: {slots: [relic]}, wallet: {coins: 2}, container: {open: true}}}})");
    Game game(
        "{items: {ore: {}, relic: {}}, entities: {hero: {}, trunk: {aliases: [chest], container: {}, wallet: "
        "{}}}}",
        save);
    game.run("reload");
    EXPECT_EQ(game.stacks("trunk"), "0: ore ×1, 1: relic ×1");
    EXPECT_EQ(game.at("trunk/wallet/coins"), Value(3));
    EXPECT_EQ(game.at("trunk/container/open"), Value(true));
}

TEST(Aliases, OfAnEntityBelongToThatEntityAlone) {
    EXPECT_NE(loadError("entities: {a: {aliases: [c]}, b: {aliases: [c]}}").find("is an alias of a already"),
              std::string::npos);
    EXPECT_NE(loadError("{items: {bag: {entity: {aliases: [c]}}}}").find("`aliases`"), std::string::npos);
    EXPECT_EQ(Game("entities: {a: {}}").outcome(R"(spawn b {"aliases": ["c"]})"), "error bad-argument");
    EXPECT_TRUE(warnsOf(Game("entities: {a: {aliases: [b]}, b: {}}"), "the id of another entity"));
    EXPECT_EQ(
        Game("{components: {aliases: {fields: {n: 1}}}, entities: {a: {aliases: {}}}}").at("a/aliases/n"),
        Value(1));
}

}  // namespace
}  // namespace satchel::test
