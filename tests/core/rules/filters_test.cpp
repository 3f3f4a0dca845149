#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* filterScene = R"(
items:
  herb:
    maxStack: 5
    tags: [plant, food]
    use: {consume: true, effects: [{type: heal, amount: 1}]}
    salvage: [weed]
  weed: {maxStack: 5, tags: [plant], states: {ripe: herb}}
  ring: {equip: {slot: ring}, sockets: 1}
  ruby: {maxStack: 5, gem: {}}
  book: {teaches: brew}
recipes:
  brew: {inputs: [{item: herb}], outputs: [weed]}
entities:
  hero: {character: {bagSlots: 8}, health: 5}
  chest: {holder: {}, inventory: {contents: [weed]}}
  pile: {loot: weed, position: [5, 0, 0]}
)";

TEST(Filters, EachRulePassesOnlyItsItems) {
    Game game(filterScene);
    game.run(R"(filter inventory [{"slots": [0], "deny": true}, {"slots": [1], "tags": ["plant", "food"]},)"
             R"({"slots": [2], "equip": "ring"}, {"slots": [3], "usable": true}])");
    game.run("add weed\nadd ring\nadd herb 6");
    EXPECT_EQ(game.stacks(), "1: herb ×5, 2: ring ×1, 3: herb ×1, 4: weed ×1");
}

TEST(Filters, UniqueAllowsOneStackWhichMayGrowAndMove) {
    Game game(filterScene);
    game.run(R"(filter inventory [{"unique":true}]
        add herb 2)");
    EXPECT_EQ(game.ask("add herb 9")["count"], yaml("3"));
    for (const auto& [step, outcome] : Rows{
             {R"(add herb data={"a":1})", "refused filtered"},
             {"split herb 1", "refused filtered"},
             {"move herb to 5", "ok"},
             {"sort", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Filters, AnAddFilterStopsEveryVerbThatBringsAStackIn) {
    Game game(filterScene);
    game.run("add herb 3\nadd herb to 1\nadd ruby\nadd ring\nsocket ruby in ring\nwear ring");
    game.run(R"(filter inventory [{"deny":true}])");
    for (const char* step :
         {"add weed", "move 0 to 5", "merge 1 to 0", "split 0 1", "take pile", "take weed from chest",
          "transfer chest:0 to inventory", "unequip ring", "craft brew", "salvage herb", "unsocket ring"}) {
        EXPECT_EQ(game.outcome(step), "refused filtered") << step;
    }
    game.run("walk to pile");
    EXPECT_EQ(game.loot(), "pile: weed ×1");
}

TEST(Filters, ARemoveFilterStopsEveryVerbThatTakesAStackOut) {
    Game game(filterScene);
    game.run("add herb 3 to 1\nadd herb to 2\nadd ruby to 3\nadd ring to 4\nadd book to 5");
    game.run(R"(filter inventory [{"when":"remove","deny":true}])");
    for (const char* step :
         {"remove herb", "remove 1", "clear", "move 1 to 6", "merge 2 to 1", "split 1 1", "drop herb",
          "put herb in chest", "transfer herb to chest", "wear ring", "craft brew", "salvage herb",
          "socket ruby in ring", "learn book", "use herb", "sort", "move chest:0 to 1"}) {
        EXPECT_EQ(game.outcome(step), "refused filtered") << step;
    }
}

TEST(Filters, ADropFilterStopsOnlyDropping) {
    Game game(filterScene);
    game.run(R"(add herb
        add weed
        filter inventory [{"when":["drop"],"tags":["food"]}])");
    EXPECT_EQ(game.outcome("drop weed"), "refused filtered");
    game.run("drop herb\nput weed in chest");
}

TEST(Filters, TransformAndSortKeepToTheFiltersOfSlots) {
    Game game(filterScene);
    game.run(R"(filter inventory [{"slots":[0],"equip":"ring"}, {"unique":true}]
        add weed
        add herb)");
    EXPECT_EQ(game.outcome("transform weed to ripe"), "refused filtered");
    game.ask("sort");
    EXPECT_TRUE(game.at("hero/inventory/slots/0").isNull());
}

TEST(Filters, EquipmentHasFiltersToo) {
    Game game(filterScene);
    game.run(R"(add ring equip=auto
        add ring
        filter equipment [{"when":"remove","deny":true}])");
    for (const auto& [step, outcome] : Rows{
             {"unequip ring1", "refused filtered"},
             {"wear 0 to ring1", "refused filtered"},
             {"drop ring1", "refused filtered"},
             {"wear 0", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

}  // namespace
}  // namespace satchel::test
