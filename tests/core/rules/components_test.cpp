#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* componentScene = R"(
items:
  nut: {maxStack: 5}
components:
  plant: {fields: {height: 1, note: null}, tags: [green], hooks: {attach: [say plant]}}
  tree: {requires: [plant, holder], health: 9, hooks: {attach: [say tree]}}
entities:
  hall: {place: {}}
  yard: {place: {}}
  hero: {character: {}, at: hall, position: [1, 2, 3]}
  oak: {tree: {}, plant: {height: 7}, health: {current: 2}, at: hall, inventory: {contents: [nut]}}
  rock: {at: hall}
)";

TEST(Components, AnEntityIsLaidOverItsComponents) {
    Game game(componentScene);
    EXPECT_EQ(game.at("oak/plant"), yaml("{height: 7, note: null}"));
    EXPECT_EQ(game.at("oak/tree"), yaml("{}"));
    EXPECT_EQ(game.at("oak/health"), yaml("{current: 2, maximum: 9}"));
    game.run("expect near green and near tree and near holder");
}

TEST(Components, AttachAddsRequirementsFirst) {
    Game game(componentScene);
    EXPECT_EQ(game.ask("attach rock tree")["events"],
              yaml("[{type: said, entity: rock, text: plant}, {type: said, entity: rock, text: tree}]"));
    for (const auto& [step, outcome] : Rows{
             {"add nut to rock", "ok"},
             {"detach rock plant", "refused required"},
             {"detach rock inventory", "refused required"},
             {"detach rock tree", "ok"},
             {"detach rock plant", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_TRUE(game.at("rock/plant").isNull());
}

TEST(Components, DetachingTakesTheComponentsTags) {
    Game game(componentScene);
    game.run("detach oak tree\ndetach oak plant\nexpect not near green and not near plant");
}

TEST(Components, SetChangesDeclaredFieldsAndBuiltInFlags) {
    Game game(componentScene);
    game.run(R"(set oak.plant.height 8
        set oak.plant.note {"a": [1]}
        set oak.holder.canTakeFrom false)");
    EXPECT_EQ(game.at("oak/plant"), yaml("{height: 8, note: {a: [1]}}"));
    for (const auto& [step, outcome] : Rows{
             {"take nut from oak", "refused filtered"},
             {"set oak.plant.width 1", "error bad-argument"},
             {"set oak.holder.canTakeFrom 7", "error bad-argument"},
             {"set nobody.plant.height 1", "error unknown-entity"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Components, SpawnMakesAnEntityWithItsComponents) {
    Game game(componentScene);
    EXPECT_EQ(game.ask(R"(spawn elm {"tree": {}, "at": "yard"})")["entity"], yaml("elm"));
    EXPECT_EQ(game.at("elm/health/maximum"), yaml("9"));
    for (const char* step : {"spawn elm", "spawn 9lives", "spawn inventory", R"(spawn ash {"trea": {}})"}) {
        EXPECT_NE(game.outcome(step), "ok") << step;
    }
}

TEST(Components, RespawnReturnsToWhereItStarted) {
    Game game(componentScene);
    game.run("walk 5 5 5\nteleport hero to yard\nrespawn hero");
    EXPECT_EQ(game.at("hero/at"), yaml("hall"));
    EXPECT_EQ(game.at("hero/position"), yaml("[1, 2, 3]"));
    EXPECT_NE(game.outcome("teleport hero to rock"), "ok");
    EXPECT_NE(game.outcome("teleport hall to hall"), "ok");
}

TEST(Components, DetachingLeavesTheEntitysOwnCoinsAndStats) {
    Game game(R"(
components: {blessed: {stats: {luck: 1, might: {base: 1, max: 2}}, wallet: {}}}
entities: {hero: {stats: {might: 5}, wallet: {coins: 100}}, pauper: {}}
)");
    game.run("attach hero blessed\ndetach hero blessed\nattach pauper blessed\ndetach pauper blessed");
    EXPECT_EQ(game.at("hero/wallet/coins"), Value(100));
    EXPECT_EQ(game.at("hero/stats").keys(), std::vector<std::string>{"might"});
    game.run("expect stat might == 5");
    EXPECT_TRUE(game.at("pauper/wallet").isNull() && game.at("pauper/stats").isNull());
}

TEST(Components, AttachingAddsSectionsBesideTheEntitysOwn) {
    Game game(R"(
items: {ore: {}}
components: {saint: {sections: {halo: {contents: [ore]}, belt: {contents: [ore]}}}}
entities: {hero: {sections: {belt: {slots: 1}}}}
)");
    game.run("attach hero saint");
    EXPECT_EQ(game.stacks("hero", "halo"), "0: ore ×1");
    EXPECT_EQ(game.stacks("hero", "belt"), "");
}

TEST(Components, ACarriedEntityStaysWhatAndWhereItIs) {
    Game game(R"(
items: {bag: {displayName: Bag of holding, unidentified: Odd sack, entity: {container: {}}}}
components: {homely: {at: home, hooks: {attach: [say $item]}}, lost: {at: hero}}
entities: {home: {place: {}}, hero: {character: {}}, rat: {}}
)");
    game.run("add bag\nidentify 0\nattach thing-1 homely\nopen Bag of holding");
    EXPECT_TRUE(game.at("thing-1/at").isNull());
    EXPECT_EQ(game.outcome("attach rat lost"), "error bad-argument");
}

TEST(Components, ATagIsNoComponentToSet) {
    EXPECT_EQ(Game("entities: {barrel: {tags: [lock]}}").outcome("set barrel.lock.open false"),
              "error bad-argument");
}

}  // namespace
}  // namespace satchel::test
