#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* pouchScene = R"(
items:
  pouch:
    entity: {inventory: {slots: 2}}
    salvage: [nut]
    use: {consume: true, effects: [{type: heal, amount: 1}]}
  nut: {maxStack: 5}
  jar: {}
entities:
  hall: {place: {exits: {out: yard}}}
  yard: {place: {}}
  hero: {character: {}, health: 5, at: hall}
  urn: {item: jar, data: {age: 3}, at: hall, position: [1, 0, 0], container: {}, inventory: {contents: [nut]}}
)";

TEST(CarriedEntities, EveryCopyIsAnEntityOfItsOwn) {
    Game game(pouchScene);
    game.run("add pouch 2\nadd nut 2 to pouch-2");
    EXPECT_EQ(game.stacks(), "0: pouch ×1 (pouch-1), 1: pouch ×1 (pouch-2)");
    EXPECT_EQ(game.value("count nut"), yaml("0"));
    game.run("move 0 to 1\nremove 1");
    EXPECT_TRUE(game.at("pouch-1").isNull());
    EXPECT_EQ(game.at("pouch-2/heldBy"), yaml("hero"));
}

TEST(CarriedEntities, APortableEntityKeepsItsIdContentsAndData) {
    Game game(pouchScene);
    game.run("take urn");
    EXPECT_EQ(game.at("hero/inventory/slots/0"), yaml("{item: jar, count: 1, data: {age: 3}, entity: urn}"));
    EXPECT_TRUE(game.at("urn/at").isNull());
    game.run("go out\nopen urn\ndrop jar");
    EXPECT_EQ(game.at("urn/at"), yaml("yard"));
    EXPECT_EQ(game.at("urn/data"), yaml("{age: 3}"));
    EXPECT_EQ(game.stacks("urn"), "0: nut ×1");
}

TEST(CarriedEntities, NoVerbDestroysAnEntityThatHoldsSomething) {
    Game game(pouchScene);
    game.run("add pouch\nadd nut to pouch-1");
    for (const char* step : {"remove pouch", "remove 0", "clear", "salvage pouch", "use pouch"}) {
        EXPECT_EQ(game.outcome(step), "refused not-empty") << step;
    }
}

TEST(CarriedEntities, DespawningACarriedEntityEmptiesItsSlotAndSpillsIt) {
    Game game(pouchScene);
    game.run("take urn\ngo out\ndespawn urn");
    EXPECT_EQ(game.stacks(), "");
    EXPECT_EQ(game.loot(), "loot-1: nut ×1");
    EXPECT_EQ(game.at("loot-1/at"), yaml("yard"));
}

TEST(CarriedEntities, RespawningACarriedEntityTakesItOutOfTheBag) {
    Game game(pouchScene);
    game.run("take urn\ngo out\nrespawn urn");
    EXPECT_EQ(game.stacks(), "");
    EXPECT_EQ(game.at("urn/position"), yaml("[1, 0, 0]"));
    EXPECT_EQ(game.at("urn/data"), yaml("{age: 3}"));
}

}  // namespace
}  // namespace satchel::test
