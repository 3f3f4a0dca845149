#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

/// The hero has a spare pick in slot 0, and the one that is marked in slot 1.
std::string pickScene(const std::string& pickKeys, const std::string& entities = "") {
    return "items: {pick: {maxDurability: 9, equip: {slot: mainhand}, " + pickKeys +
           "}}\nentities:\n  hero: {character: {}, inventory: {contents: [pick, {item: pick, data: {mark: "
           "1}}]}}\n" +
           entities;
}

constexpr const char* spareAndWorn = R"(0: pick ×1, 1: pick ×1 {"durability":8,"mark":1})";

TEST(HookCopy, IsTheOneThatWasUsed) {
    Game wears(pickScene("hooks: {use: [degrade $item 1]}"));
    wears.run("use 1");
    EXPECT_EQ(wears.stacks(), spareAndWorn);
    Game breaks(pickScene("hooks: {use: [remove $item]}"));
    breaks.run("use 1");
    EXPECT_EQ(breaks.stacks(), "0: pick ×1");
}

TEST(HookCopy, IsFollowedWhereverItGoes) {
    Game game(pickScene(
        "hooks: {use: [move $item to 7, wear $item, can degrade $item 5], unequip: [degrade $item 1]}"));
    game.run("use 1\nunequip mainhand");
    EXPECT_EQ(game.stacks(), spareAndWorn);
}

TEST(HookCopy, IsTheOneThatWasOfferedOrTaken) {
    Game game(pickScene("",
                        "  well: {target: {}, hooks: {accept: [remove $item from $actor]}}\n"
                        "  rack: {holder: {}, inventory: {contents: [{item: pick, data: {mark: 1}}]}, "
                        "hooks: {take: [degrade $item 1]}}"));
    game.run("use 1 on well\ntake pick from rack");
    EXPECT_EQ(game.stacks(), spareAndWorn);
}

TEST(HookCopy, IsTheOneThatWasDropped) {
    Game game(pickScene("", "  glass: {item: pick, hooks: {drop: [as $actor remove $item]}}"));
    game.run("take glass\ndrop glass");
    EXPECT_EQ(game.at("glass"), Value());
    EXPECT_EQ(game.value("count pick"), yaml("2"));
}

TEST(HookCopy, WearsWhereItLies) {
    Game game(pickScene("hooks: {use: [drop $item, degrade $item 1]}"));
    game.run("use 1");
    EXPECT_EQ(game.loot(), R"(loot-1: pick ×1 {"durability":8,"mark":1})");
}

TEST(HookCopy, IsTheItemOnceItIsGoneOrWithACount) {
    for (const char* keys : {"use: {consume: true}, hooks: {use: [remove $item]}",
                             "hooks: {use: [remove $item, remove $item]}"}) {
        Game game(pickScene(keys));
        game.run("use 1");
        EXPECT_EQ(game.stacks(), "") << keys;
    }
    Game counted(pickScene("hooks: {use: [remove $item 1]}"));
    counted.run("use 1");
    EXPECT_EQ(counted.stacks(), R"(1: pick ×1 {"mark":1})");
}

/// The hero has a stack of five picks. `bag` has more keys of the inventory.
std::string stackScene(const std::string& onUse, const std::string& bag = "slots: 3",
                       const std::string& entities = "") {
    return "enchantments: {keen: {}}\nitems:\n  stub: {}\n  pick: {maxStack: 5, maxDurability: 3, "
           "unidentified: Tool, equip: {slot: mainhand}, "
           "states: {worn: stub}, hooks: {use: [" +
           onUse +
           "]}}\nentities:\n  hero: {character: {}, inventory: {contents: [{item: pick, count: 5}], " + bag +
           "}}\n" + entities;
}

TEST(HookCopy, LeavesItsStackWhenItIsAltered) {
    for (const auto& [steps, copy] : {std::pair("degrade $item 1", R"(pick ×1 {"durability":2})"),
                                      {"degrade $item 1, degrade $item 1", R"(pick ×1 {"durability":1})"},
                                      {"enchant $item keen", R"(pick ×1 {"enchantments":["keen"]})"},
                                      {"identify $item", R"(pick ×1 {"identified":true})"},
                                      {"transform $item to worn", "stub ×1"}}) {
        Game roomy(stackScene(steps));
        roomy.run("use 0");
        EXPECT_EQ(roomy.stacks(), std::string("0: pick ×4, 1: ") + copy) << steps;
        Game full(stackScene(steps, "slots: 1"));
        full.run("use 0");
        EXPECT_EQ(full.stacks(), "0: pick ×4") << steps;
        EXPECT_EQ(full.loot(), std::string("loot-1: ") + copy) << steps;
    }
}

TEST(HookCopy, IsRepairedAloneWhileAnAuthorAltersTheWholeStack) {
    Game game(stackScene("repair $item"));
    game.run("use 0");
    EXPECT_EQ(game.stacks(), "0: pick ×5");
    game.run("degrade pick 1\nuse 0\nuse 0");
    EXPECT_EQ(game.stacks(), R"(0: pick ×3 {"durability":2}, 1: pick ×2)");
}

TEST(HookCopy, LeavesAWornStackForTheBag) {
    Game game(stackScene("degrade $item 1"));
    game.run("wear 0\nuse mainhand");
    EXPECT_EQ(game.stacks("hero", "equipment"), "mainhand: pick ×4");
    EXPECT_EQ(game.stacks(), R"(0: pick ×1 {"durability":2})");
}

TEST(HookCopy, MovesWithoutTheRestOfItsStack) {
    for (const char* step :
         {"drop $item", "put $item in box", "transfer $item to box", "as box take $item"}) {
        Game game(stackScene(step, "slots: 3", "  box: {holder: {}}"));
        game.run("use 0");
        EXPECT_EQ(game.stacks(), "0: pick ×4") << step;
    }
}

TEST(HookCopy, IsAllThatWasTakenAndNoMore) {
    Game game(stackScene("", "slots: 3",
                         "  rack: {holder: {}, inventory: {contents: [{item: pick, count: 3}]}, hooks: "
                         "{take: [degrade $item 1]}}"));
    game.run("remove pick\ntake rack:0");
    EXPECT_EQ(game.stacks(), R"(0: pick ×4, 1: pick ×2 {"durability":2}, 2: pick ×1 {"durability":2})");
}

TEST(HookCopy, AltersNoSpareOnceItIsSpent) {
    Game game(pickScene("use: {consume: true}, hooks: {use: [degrade $item 1]}"));
    game.run("use 1");
    EXPECT_EQ(game.stacks(), "0: pick ×1");
}

}  // namespace
}  // namespace satchel::test
