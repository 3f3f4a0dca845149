#include <gtest/gtest.h>

#include <fstream>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* scalarScene = R"(
meta: &sturdy {maxStack: 3.0, weight: 2}
items:
  - {id: nut, <<: *sturdy, weight: 1, displayName: 007, tags: [no, on, y], rarity: null, mesh: a.obj}
  - {id: bolt, name: true, maxStack: 010, mesh: b.obj}
entities:
  rock:
  hero:
    character:
    at: null
    inventory: {slots: [null, {item: nut, data: {a: null, b: no}}, bolt], active: null}
---
)";

TEST(Scenes, YamlFollowsTheCoreSchemaAndMergesAnchors) {
    Game game(scalarScene);
    const Value nut = game.value("inspect nut")["definition"];
    EXPECT_EQ(nut["displayName"], Value("007"));
    EXPECT_EQ(nut["tags"].elements().size(), 3U);
    EXPECT_EQ(nut["maxStack"], Value(3));
    EXPECT_EQ(nut["weight"], Value(1));
    EXPECT_EQ(game.value("inspect true")["definition"]["maxStack"], Value(10));
}

TEST(Scenes, NullIsAnEmptyMapAnEmptySlotOrItself) {
    Game game(scalarScene);
    EXPECT_EQ(game.stacks(), R"(1: nut ×1 {"a":null,"b":"no"}, 2: bolt ×1)");
    EXPECT_EQ(game.at("rock"), yaml("{}"));
    game.run("select 1\nexpect /entities/hero/inventory/active == 1");
}

TEST(Scenes, AnUnknownItemKeyWarnsOncePerKey) {
    Game game(scalarScene);
    ASSERT_EQ(game.warnings().size(), 1U);
    EXPECT_NE(game.warnings()[0].find("mesh"), std::string::npos);
}

constexpr const char* layeredScene = R"(
player: mule
items:
  fine: {extends: good, equip: {modifiers: {speed: {percent: 1}}}}
  good: {extends: plain, tags: [new]}
  plain: {tags: [old], equip: {slot: feet, modifiers: {speed: {flat: 2}}}}
components:
  beast: {health: 10, inventory: {slots: 3}}
entities:
  hero: {character: {bagSlots: 2}, holder: {capacity: 1}}
  mule:
    beast: {}
    health: {current: 4}
    equipment: {worn: {feet: fine}}
    inventory: {grid: {columns: 2}, filters: [{deny: true}], contents: [fine]}
)";

TEST(Scenes, ExtendsMergesMapsAndReplacesLists) {
    Game game(layeredScene);
    EXPECT_EQ(game.at("mule/stats/speed/value"), yaml("4"));
    EXPECT_EQ(game.value("count tag=old"), yaml("0"));
    EXPECT_EQ(game.value("count tag=new"), yaml("1"));
}

TEST(Scenes, AShorthandMergesAsItsLongFormAndAGridReplacesSlots) {
    Game game(layeredScene);
    EXPECT_EQ(game.at("mule/health"), yaml("{current: 4, maximum: 10}"));
    EXPECT_EQ(game.at("mule/inventory/rows"), yaml("4"));
    EXPECT_EQ(game.at("hero/inventory/slots"), yaml("[null, null]"));
}

/// Writes a file for a scene to include, and gives its path.
std::string includable(const std::string& name, const std::string& text) {
    const std::string path = testing::TempDir() + "satchel_scenes_test_" + name + ".yaml";
    std::ofstream(path) << text;
    return path;
}

TEST(Scenes, AnIncludingFileIsLaidOverFilesThatAreEachReadOnce) {
    includable("base", layeredScene);
    const std::string left = includable("left", "include: [satchel_scenes_test_base.yaml]\nitems: {nut: }");
    const std::string right =
        includable("right", "include: [satchel_scenes_test_base.yaml]\nitems: {bolt: }");
    Game game("include: [" + left + ", " + right +
              "]\nentities: {mule: {health: 6, inventory: {slots: 2, filters: []}}}");
    game.run("add nut");
    EXPECT_EQ(game.stacks("mule"), "0: fine ×1, 1: nut ×1");
    EXPECT_EQ(game.at("mule/health"), yaml("{current: 4, maximum: 6}"));
}

TEST(Scenes, UnrelatedIncludesMayNotDefineTheSameId) {
    const std::string one = includable("one", "items: {nut: }");
    const std::string other = includable("other", "\nitems: {nut: }");
    EXPECT_NE(loadError("include: [" + one + ", " + other + "]").find("nut"), std::string::npos);
}

}  // namespace
}  // namespace satchel::test
