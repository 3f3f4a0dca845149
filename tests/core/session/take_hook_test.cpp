#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

/// The altar has two idols in slot 0, a sword with an idol in its socket in slot 1, and a relic in slot 2.
std::string altarScene(const std::string& altarHook, const std::string& relicHook = "") {
    return R"(
items:
  idol: {maxStack: 5, price: 9, salvage: [gold], teaches: gild, gem: {}, equip: {slot: head},
         use: {consume: true, effects: [{type: heal, amount: 1}]}}
  sword: {sockets: 2, tags: [blade]}
  gold: {}
recipes: {gild: {outputs: [gold], mustLearn: true}}
entities:
  hero: {character: {}, wallet: {}, inventory: {contents: [sword, idol]}}
  chest: {holder: {}, inventory: {contents: [idol]}}
  fence: {shop: {}}
  pawnshop: {shop: {keeps: true}}
  well: {target: {accepts: blade}, hooks: {accept: [remove $item]}}
  relic: {item: idol, hooks: {take: [)" +
           relicHook + R"(]}}
  altar:
    supporter: {}
    inventory: {contents: [{item: idol, count: 2}, {item: sword, data: {sockets: [idol]}}, {entity: relic}]}
    hooks: {take: [)" +
           altarHook + "]}\n";
}

constexpr auto waysOut = {"take altar:0",
                          "sell altar:0 to fence",
                          "sell altar:0 to pawnshop",
                          "salvage altar:0",
                          "drop altar:0",
                          "use altar:0",
                          "press altar:0",
                          "learn altar:0",
                          "wear altar:0",
                          "socket altar:0 in sword",
                          "unsocket altar:1",
                          "move altar:0 to 5",
                          "move altar:0 to chest:3",
                          "move 0 to altar:0",
                          "split altar:0 1 to chest:3",
                          "merge altar:0 to chest:0",
                          "put altar:0 in chest",
                          "transfer altar:0 to chest",
                          "use altar:1 on well"};

TEST(TakeHook, GuardsEveryWayOutOfItsHolder) {
    Game game(altarScene("refuse guarded"));
    for (const char* step : waysOut) {
        EXPECT_EQ(game.outcomeAsPlayer(step), "refused guarded") << step;
    }
}

TEST(TakeHook, RunsOnceAndForThePlayer) {
    for (const char* step : waysOut) {
        Game game(altarScene("add gold to chest, say $actor"));
        const Value result = game.run(step);
        EXPECT_EQ(game.value("count gold in chest"), yaml("1")) << step;
        EXPECT_EQ(result["events"].elements().back()["text"], yaml("hero")) << step;
    }
}

TEST(TakeHook, HasNoSayInWhatStaysOrInAnAuthorsVerb) {
    Game game(altarScene("refuse guarded"));
    for (const char* step : {"move altar:0 to altar:5", "split altar:5 1", "sort altar", "put 0 on altar",
                             "remove idol from altar"}) {
        EXPECT_EQ(game.outcome(step), "ok") << step;
    }
}

TEST(TakeHook, OfAPortableEntityRunsEvenIfTheStepSpendsIt) {
    for (const char* step :
         {"sell altar:2 to fence", "salvage altar:2", "use altar:2", "socket altar:2 in sword"}) {
        EXPECT_EQ(Game(altarScene("", "refuse cursed")).outcome(step), "refused cursed") << step;
        Game game(altarScene("", "add gold to chest"));
        game.run(step);
        EXPECT_EQ(game.value("count gold in chest"), yaml("1")) << step;
        EXPECT_EQ(game.at("relic"), Value()) << step;
    }
    EXPECT_EQ(Game(altarScene("", "refuse cursed")).outcome("put altar:2 in chest"), "refused cursed");
}

}  // namespace
}  // namespace satchel::test
