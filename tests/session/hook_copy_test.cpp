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

}  // namespace
}  // namespace satchel::test
