#include <gtest/gtest.h>

#include <algorithm>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* dumpScene = R"(
items:
  nut: {maxStack: 5, weight: 1}
  sack: {entity: {inventory: {}}}
  charm:
    equip: {slot: neck, modifiers: {luck: {flat: 0.1, percent: 0}}}
    use: {effects: [{type: modify, stat: luck, flat: 0.2}]}
entities:
  hero: {character: {bagSlots: 2}, equipment: {slots: [neck, head]}}
  dust: {name: Dust, tags: [grey], position: [0, 0, 0], recipes: [], stats: {}}
)";

TEST(Dump, OnlyStateThatAppliesIsShown) {
    Game game(dumpScene);
    EXPECT_EQ(game.at("dust"), yaml("{}"));
    EXPECT_EQ(game.at("hero"),
              yaml("{inventory: {slots: [null, null]}, equipment: {neck: null, head: null}}"));
    EXPECT_EQ(game.value("dump")["entities"].keys(), (std::vector<std::string>{"dust", "hero"}));
    EXPECT_EQ(game.at("hero/equipment").keys(), (std::vector<std::string>{"neck", "head"}));
}

TEST(Dump, ModifiersAreSortedBySourceAndValuesRounded) {
    Game game(dumpScene);
    game.run("add charm\nuse charm\nwear charm");
    EXPECT_EQ(game.at("hero/stats/luck"), yaml("{base: 0, value: 0.3, modifiers: [{source: 'equip:neck', "
                                               "flat: 0.1}, {source: 'use:charm', flat: 0.2}]}"));
}

TEST(Dump, DataIsCanonical) {
    Game game(dumpScene);
    game.run(R"(add nut data={"b": [1.0, {"d": 1e2, "c": -0.0}], "a": null}
        add nut data={"a": null, "b": [1, {"c": 0, "d": 100}]})");
    EXPECT_EQ(game.stacks(), R"(0: nut ×2 {"a":null,"b":[1,{"c":0,"d":100}]})");
}

TEST(Dump, TheHashIgnoresHistoryAndTheClock) {
    Game game(dumpScene);
    const Value start = game.value("hash");
    EXPECT_EQ(start.text().size(), 16U);
    game.run("add nut 3\ndrop nut\nwait 5\ntake nut\nclear");
    EXPECT_EQ(game.value("hash"), start);
}

TEST(Dump, TheHashIgnoresTheOrderOfDefinitionsAndTheFormat) {
    Game one("items: {a: , b: }\nentities: {x: {loot: a, stats: {p: 1, q: 2}}, y: {loot: b}}");
    Game other(
        R"({"items": {"b": {}, "a": {"weight": 2}}, "entities": {"y": {"loot": "b"}, "x": {"stats": {"q": 2.0, "p": 1}, "loot": "a"}}})");
    EXPECT_EQ(one.value("hash"), other.value("hash"));
}

TEST(Dump, TheHashFollowsTheWeightOfEveryHolder) {
    Game game(dumpScene);
    game.run("add sack\nadd sack to sack-1\nhash\nadd nut to sack-2");
    EXPECT_EQ(game.value("hash"), game.value("dump")["hash"]);
}

TEST(Dump, EveryDifferenceInTheEntitiesChangesTheHash) {
    Game game(dumpScene);
    std::vector<Value> seen = {game.value("hash")};
    for (const char* step :
         {"add nut", "add nut", "move 0 to 1", "walk 0 0 0.000001", "resize 3", "spawn mote", "drop nut"}) {
        game.run(step);
        EXPECT_EQ(std::count(seen.begin(), seen.end(), game.value("hash")), 0) << step;
        seen.push_back(game.value("hash"));
    }
}

}  // namespace
}  // namespace satchel::test
