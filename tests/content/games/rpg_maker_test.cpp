#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {
namespace {

class RpgMaker : public testing::Test {
protected:
    /// The rows are YAML, which is shorter to write.
    Value itemsOf(const std::string& rows) {
        const std::string file = folder.write("Rows.json", core::toJson(yaml("[null, " + rows + "]")));
        Game game("sources: [{format: rpg-maker, file: " + file + "}]");
        warnings = core::joinWith(game.warnings(), "\n");
        return core::parseJson(game.snapshot())["items"];
    }
    bool hasWarned(const std::string& text) const { return warnings.find(text) != std::string::npos; }

    ScratchFolder folder;
    std::string warnings;
};

TEST_F(RpgMaker, NoEnemyIsLostInSilence) {
    itemsOf("{id: 1, name: --Boss--, gold: 9, dropItems: []}");
    EXPECT_TRUE(hasWarned("left out an enemy"));
    const std::string twins = folder.write(
        "Twins.json",
        core::toJson(yaml("[{id: 1, name: Rat, dropItems: []}, {id: 1, name: Bat, dropItems: []}]")));
    EXPECT_NE(loadError("sources: [{format: rpg-maker, file: " + twins + "}]").find("already"),
              std::string::npos);
}

TEST_F(RpgMaker, EveryEffectIsReadOrNamed) {
    const Value items = itemsOf(R"(
        {id: 1, name: Tea, itypeId: 1, consumable: true, effects: [{code: 12, value2: 5},
            {code: 11, value1: 0.5, value2: 20}, {code: 42, dataId: 2, value1: 3}]},
        {id: 2, name: Venom, itypeId: 1, effects: [{code: 11, value1: 0, value2: -9}]},
        {id: 3, name: Feather, itypeId: 1, scope: 9, effects: [{code: 11, value1: 1}]},
        {id: 4, name: Relic, itypeId: 1, occasion: 3, effects: [{code: 11, value1: 1}]},
        {id: 5, name: Mist, itypeId: 1, repeats: 2, effects: [{code: 11, value2: 4}]})");
    EXPECT_EQ(items["item-1"]["use"],
              yaml(R"({consume: true, effects: [{type: heal, amount: 20, percent: 0.5},
        {type: raise, stat: attack, amount: 3}]})"));
    for (const char* id : {"item-2", "item-3", "item-4"}) {
        EXPECT_EQ(items[id].find("use"), nullptr) << id;
    }
    EXPECT_EQ(items["item-5"]["use"]["effects"].elements().size(), 2U);
    EXPECT_TRUE(hasWarned("\"Tea\": left out the effect 12 (Recover MP)"));
    EXPECT_TRUE(hasWarned("\"Venom\": left out the effect 11 (Recover HP) with a negative amount"));
    EXPECT_TRUE(hasWarned("\"Feather\""));
}

TEST_F(RpgMaker, OnlyWhatHasAPriceIsTraded) {
    const Value items = itemsOf(R"({id: 1, name: Rock, itypeId: 1, price: 0},
        {id: 2, name: Key, itypeId: 2, price: 0}, {id: 3, name: Pass, itypeId: 2, price: 8})");
    EXPECT_EQ(items, yaml(R"({item-1: {displayName: Rock, maxStack: 99},
        item-2: {displayName: Key, maxStack: 99, quest: true}, item-3: {displayName: Pass, maxStack: 99, price: 8}})"));
}

TEST_F(RpgMaker, SlotsAndSealsFollowTheSystem) {
    folder.write("System.json", R"({"equipTypes": ["", "Weapon", "Left Hand", "頭", "Ring", "Ring"]})");
    const Value items = itemsOf(R"(
        {id: 1, name: Pike, etypeId: 1, wtypeId: 1, params: [0, 0, 8, 0, 0, 0, 0, 0], traits: [
            {code: 54, dataId: 2}, {code: 21, dataId: 2, value: 1.1}, {code: 22, value: 0}, {code: 55, dataId: 1}]},
        {id: 1, name: Cap, etypeId: 3}, {id: 2, name: Band, etypeId: 4}, {id: 3, name: Loop, etypeId: 5},
        {id: 4, name: Stray, etypeId: 6})");
    EXPECT_EQ(items["weapon-1"]["equip"],
              yaml("{slot: [weapon], blocks: [left-hand], modifiers: {attack: {flat: 8, more: 0.1}}}"));
    EXPECT_EQ(items["armor-1"]["equip"], yaml("slot: [head]"));
    EXPECT_EQ(items["armor-2"]["equip"], yaml("slot: [ring]"));
    EXPECT_EQ(items["armor-3"]["equip"], yaml("slot: [type5-slot]"));
    EXPECT_TRUE(hasWarned("the trait 55 (Slot Type)"));
    EXPECT_TRUE(hasWarned("\"Stray\": left out `equip`"));
    EXPECT_FALSE(hasWarned("trait 22"));
}

TEST_F(RpgMaker, OtherRowsAreAnError) {
    EXPECT_ANY_THROW(itemsOf("{id: 1, name: Slime}"));
    EXPECT_ANY_THROW(itemsOf("{id: 1, name: A, itypeId: 1}, {id: 1, name: B, itypeId: 1}"));
    EXPECT_ANY_THROW(itemsOf("{id: 1, name: A, itypeId: 1, effects: [{code: 11, value2: lots}]}"));
}

}  // namespace
}  // namespace satchel::test
