#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

TEST(OwnIds, EveryPrintedStepMeansItsItem) {
    for (const char* id : {"Sword_01", "0",     "2,0",      "s1", "head", "a:b",        "5.56mm",
                           "to",       "a, b",  "Axe 2",    "#1", "x=y",  "say \"hi\"", "{a}",
                           "$x$item",  "ÄRMEL", "구급키트", "-1", "hero", "inventory"}) {
        const std::string quoted = core::inQuotes(id);
        Game game(
            "{\"items\": {" + quoted +
            R"(: {"price": 1, "equip": {"slot": "neck"}, "entity": {}, "use": {"cooldownSeconds": 1}, "hooks": {"use": ["if has $item then say $item"]}}}, "recipes": {)" +
            quoted + R"(: {"outputs": [)" + quoted +
            R"(]}}, "entities": {"me": {"character": {}, "wallet": {"coins": 5}}, "stall": {"shop": {"endless": [)" +
            quoted + "]}}}}");
        game.run("add " + quoted + "\nadd " + quoted + " overflow=drop to equipment:head");
        const Value actions = game.value("actions");
        EXPECT_EQ(actions.elements().size(), 7U) << actions;
        for (const Value& action : actions.elements()) {
            EXPECT_EQ(game.outcomeAsPlayer(action.text()), "ok") << action;
            game.run("undo");
        }
        EXPECT_EQ(game.run("use " + quoted)["events"].elements().back()["text"], id);
        EXPECT_EQ(Game(game.snapshot()).value("dump"), game.value("reload\ndump")) << id;
    }
}

TEST(OwnIds, ANumberIsASlotWhereOneWouldDo) {
    Game game(
        "{items: {1: {maxStack: 9}, 2: }, entities: {hero: {character: {}, inventory: {contents: [2, 1.0, "
        "1]}}}}");
    EXPECT_EQ(game.value("count 1"), 2);
    EXPECT_EQ(game.outcome("drop 2"), "refused empty-slot");
    game.run(
        "{\"verb\": \"drop\", \"item\": \"2\"}\n{\"verb\": \"add\", \"item\": 1}\nexpect has 1 3 and not has "
        "2");
}

TEST(OwnIds, TwoMayNotDifferOnlyInCase) {
    EXPECT_EQ(loadError("items: {Äxe: , äxe: }"),
              "scene.yaml:1:17: error: items.äxe: differs only in letter case from the item \"Äxe\"");
    EXPECT_NE(loadError("{items: {a: }, recipes: {R: {outputs: [a]}, r: {outputs: [a]}}}"), "");
    EXPECT_NE(loadError("items: {' a': }"), "");
}

TEST(Aliases, IdsWinOverNamesAndThoseOverAliases) {
    Game game(
        "{items: {a: {aliases: [b, Sea, old]}, b: , c: {name: Sea}, d: {extends: a}}, entities: {hero: "
        "{character: {}, inventory: {contents: [old]}}}}");
    game.run("add b\nadd sea\nadd OLD");
    EXPECT_EQ(game.stacks(), "0: a ×1, 1: b ×1, 2: c ×1, 3: a ×1");
    EXPECT_EQ(game.warnings().size(), 2U);
}

TEST(Aliases, GiveWayToStandInsAndToTheNamesOfCopies) {
    Game game(R"(
items: {rock: {aliases: [Vial, Betsy]}, brew: {unidentified: Vial}, gun: {entity: {name: Betsy}}}
entities: {hero: {character: {}, inventory: {contents: [rock, brew, gun]}}}
)");
    EXPECT_EQ(game.warnings().size(), 1U);
    game.run("drop Vial\ndrop Betsy");
    EXPECT_EQ(game.stacks(), "0: rock ×1");
}

TEST(Aliases, ASaveKeepsGemsBuffsAndCooldownsThroughARename) {
    const auto scene = [](const std::string& key) {
        return "{warnings: error, items: {sword: {sockets: 1}, " + key +
               "maxStack: 5, gem: {}, use: {cooldownSeconds: 9, effects: [{type: modify, stat: luck, flat: "
               "1}]}}}, entities: {hero: {character: {}}}}";
    };
    Game before(scene("opal: {"));
    before.run("add opal 3\nadd sword\nsocket opal in sword\nuse opal");
    Game after(scene("Gem_1: {aliases: opal, "), before.value("save"));
    EXPECT_EQ(after.outcome("use Gem_1"), "refused cooldown");
    after.run("wait 9\nuse Gem_1\nexpect stat luck == 1 and owns Gem_1 3");
}

TEST(LaterKeys, OfAnItemAreCheckedAsAnyOther) {
    for (const std::string keys :
         {"price: 10.5", "price: -1", "price: 10g", "sellPrice: [1]", "aliases: {de: Stein}", "aliases: ['']",
          "Price: 1", "sell_price: 1", "ALIASES: [a]"}) {
        EXPECT_NE(loadError("items: {gem: {" + keys + "}}").find("error: items.gem"), std::string::npos)
            << keys;
    }
}

TEST(LaterKeys, KeepWhatTheyMeantInOlderScenes) {
    Game game(R"(
items: {gem: {}, opal: {price: 3, aliases: [o]}}
components: {shop: {fields: {open: true}}, drops: {fields: {left: 2}}, inactive: {}}
entities: {hero: {character: {}, inventory: {contents: [opal]}, shop: {}, drops: {left: 1}, inactive: {}}})");
    EXPECT_TRUE(game.warnings().empty());
    game.run(
        "set hero.shop.open false\nreload\nexpect /entities/hero/drops/left == 1 and "
        "/entities/hero/shop/open == false");
    EXPECT_EQ(game.value("inspect 0")["definition"].keys(),
              (core::Words{"id", "displayName", "maxStack", "width", "height", "weight", "color", "aliases",
                           "price"}));
    EXPECT_EQ(Game(game.snapshot()).value("dump"), game.value("dump"));
    EXPECT_TRUE(
        loadError("items: {gem: {price: 1e16}}")
            .starts_with("scene.yaml:1:22: error: items.gem.price: must be a whole number from 0 to"));
    EXPECT_TRUE(
        loadError("{warnings: error, items: {gem: {mesh: a}}}").starts_with("scene.yaml:1:33: error:"));
    EXPECT_TRUE(loadError("sets: {kit: {items: [gem]}}")
                    .starts_with("scene.yaml:1:22: error: sets.kit.items: unknown item"));
}

}  // namespace
}  // namespace satchel::test
