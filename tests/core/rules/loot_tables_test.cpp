#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "base/formatted.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* lair = R"(
items:
  gold: {maxStack: 1000000}
  ruby: {maxStack: 1000000}
  ear: {maxStack: 1000000}
  sack: {entity: {container: {open: true}, inventory: {slots: 2, contents: [{table: both}]}}}
lootTables:
  heap: {entries: [{item: gold, count: [1, 1000000]}]}
  both: {entries: [{item: gold, chance: 1}, {item: ruby, chance: 1}]}
  gems: {rolls: [0, 2], entries: [{item: ruby, count: [0, 2]}, {item: gold, weight: 3}, {item: ear, weight: 0}]}
  imp: {rolls: 2, entries: [{item: ear, chance: 0.3}, {item: ruby, chance: 1e-15}, {table: gems, count: [1, 3]}, {nothing: true, weight: 2}]}
entities:
  hall: {place: {}}
  hero: {at: hall, character: {bagSlots: 3}}
  imp: {at: hall, health: 1, drops: heap}
)";

TEST(LootTables, RollsFollowTheOdds) {
    Game game(lair);
    const Value odds = game.value("odds imp");
    constexpr int rolls = 3000;
    std::map<std::string, std::pair<double, double>> seen;
    for (int count = 0; count < rolls; ++count) {
        const Value result = game.run("clear\nroll imp");
        for (const Value& change : result["changes"].elements()) {
            auto& [hits, copies] = seen[change["after"]["item"].text()];
            hits += 1;
            copies += change["after"]["count"].number();
        }
    }
    ASSERT_EQ(odds.keys(), (std::vector<std::string>{"ear", "gold", "ruby"}));
    for (const auto& [item, tally] : seen) {
        EXPECT_NEAR(tally.first / rolls, odds[item]["chance"].number(), 0.03) << item;
        EXPECT_NEAR(tally.second / rolls, odds[item]["mean"].number(), 0.08) << item;
    }
}

TEST(LootTables, OddsAreExactEvenForTheRarest) {
    Game game(lair);
    const double once = 0.25 * 2 / 3;
    EXPECT_NEAR(game.value("odds gems")["ruby"]["chance"].number(), (once + 1 - std::pow(1 - once, 2)) / 3,
                1e-12);
    EXPECT_TRUE(game.value("odds gems")["ear"].isNull());
    Game rare(
        "{items: {gem: }, lootTables: {t: {rolls: 1000, entries: [gem, {nothing: true, weight: 1e15}]}}}");
    EXPECT_NEAR(rare.value("odds t")["gem"]["chance"].number(), 1e-12, 1e-22);
}

TEST(LootTables, ASourceGoesOnWhereItLeftOff) {
    const auto amounts = [](const std::string& between) {
        Game game(lair);
        std::vector<double> dropped;
        for (int life = 0; life < 3; ++life) {
            dropped.push_back(game.run("damage 1 to imp")["events"].elements().at(1)["count"].number());
            game.run(between);
        }
        return dropped;
    };
    const std::vector<double> revived = amounts("heal 1 to imp");
    EXPECT_EQ(std::set(revived.begin(), revived.end()).size(), 3U);
    EXPECT_EQ(amounts("heal 1 to imp\nreload\nroll heap\ndamage 1 to imp\nundo"), revived);
    EXPECT_EQ(amounts("despawn imp\nreload\nspawn imp {\"health\": 1, \"drops\": \"heap\"}"), revived);
}

TEST(LootTables, ASnapshotKeepsTheSeedAndTheCounts) {
    Game game(std::string(lair) + "seed: 9");
    game.run("roll heap\nhit imp\ndespawn imp");
    Game later(game.snapshot());
    const std::string steps = "roll heap\nspawn imp {\"health\": 1, \"drops\": \"heap\"}\nhit imp\ndump";
    EXPECT_EQ(later.value(steps), game.value(steps));
}

TEST(LootTables, WhatDoesNotFitFallsWhereTheActorStands) {
    Game game(lair);
    game.run("add sack\nadd ear\nadd sack");
    EXPECT_EQ(game.stacks("sack-2"), "0: gold ×1, 1: ruby ×1");
    const Value result = game.run("roll both");
    EXPECT_EQ(result["remainder"], 2);
    EXPECT_EQ(game.at(result["entity"].text()), yaml("{at: hall, loot: {item: gold, count: 1}}"));
}

TEST(LootTables, ContentsThatDoNotFitNameTheSeed) {
    EXPECT_NE(
        loadError(std::string(lair) + "  box: {inventory: {slots: 1, contents: [{table: both}]}}\nseed: 4")
            .find("does not fit: in what the seed 4 rolls, box has no room for ruby"),
        std::string::npos);
}

TEST(LootTables, ANewCopyGoesWithoutWhatDoesNotFit) {
    Game game(
        "{items: {a: {}, box: {entity: {inventory: {slots: 1, contents: [{table: t}]}}}}, lootTables: {t: "
        "{entries: [{item: a, count: 2}]}}, entities: {hero: {character: {}}}}");
    game.run("add box");
    EXPECT_EQ(game.stacks("box-1"), "0: a ×1");
}

TEST(LootTables, ASaveThatKeepsTheLootKeepsTheCounts) {
    Game game(std::string(lair) + "save: {include: inventory}");
    const Value first = game.run("roll heap")["count"];
    EXPECT_NE(game.run("reload\nclear\nroll heap")["count"], first);
}

TEST(LootTables, ARetiredItemIsNeverGiven) {
    Game game(lair);
    game.run("unregister ruby\nroll both");
    EXPECT_EQ(game.stacks(), "0: gold ×1");
    EXPECT_EQ(game.value("odds both"), yaml("gold: {chance: 1, mean: 1}"));
}

TEST(LootTables, BadDefinitionsNameTheirPlace) {
    std::string deep;
    for (int level = 0; level < 70; ++level) {
        deep += core::formatted("t{}: {{entries: [{{table: t{}}}]}}, ", level, level + 1);
    }
    const std::vector<std::pair<std::string, const char*>> rows = {
        {"a: {entries: [{table: b}]}, b: {entries: [{table: a, chance: 0.1}]}",
         "a table contains itself: a -> b -> a"},
        {"a: {entries: [{table: c}]}", "unknown loot table \"c\""},
        {"a: {entries: [gme]}", "unknown item \"gme\"; did you mean \"gem\"?"},
        {"a: {entries: [{item: gem, nothing: true}]}", "exactly one of"},
        {"a: {entries: [{item: gem, chance: 0.5, weight: 2}]}", "`weight` and `chance` exclude each other"},
        {"a: {entries: [{item: gem, chance: 50}]}", "from 0 to 1"},
        {"a: {entries: [{item: gem, count: [3, 2]}]}", "the least, 3, is above the most, 2"},
        {"a: {entries: [{item: gem, weight: 0}]}", "every weight is 0"},
        {"a: {rolls: 1001, entries: [{table: b}]}, b: {rolls: 1000, entries: [gem]}",
         "limit of 1000000 picks"},
        {"a: {rolls: 101, entries: [{item: gem, count: 1000000}]}", "100000000 copies"},
        {deep + "t70: {}", "limit of 64 levels"}};
    for (const auto& [tables, message] : rows) {
        const std::string error = loadError("items: {gem: }\nlootTables: {" + tables + "}");
        EXPECT_TRUE(error.starts_with("scene.yaml:2:") && error.find(message) != std::string::npos) << error;
    }
}

TEST(LootTables, APortableEntityThatIsSpawnedAgainRollsOn) {
    Game game(R"(
items: {coin: {maxStack: 1000000}, rodent: {}}
lootTables: {purse: {entries: [{item: coin, count: [1, 1000000]}]}}
entities: {hero: {character: {}}}
)");
    for (int life = 0; life < 2; ++life) {
        game.run(R"(spawn rat {"health": 1, "drops": "purse", "item": "rodent"}
            hit rat
            despawn rat)");
    }
    EXPECT_NE(game.at("loot-1/loot/count"), game.at("loot-2/loot/count"));
}

}  // namespace
}  // namespace satchel::test
