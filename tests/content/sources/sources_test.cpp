#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {
namespace {

class Sources : public testing::Test {
protected:
    std::string scene(const std::string& name, const std::string& bytes, const std::string& keys) const {
        return "sources: [{file: " + folder.write(name, bytes) + ", " + keys + "}]";
    }
    static Value definitions(const std::string& scene, const char* key = "items") {
        return core::parseJson(Game(scene).snapshot())[key];
    }
    /// A sheet whose second item has this cell for that field.
    std::string withCell(const std::string& field, const std::string& cell, char separator = ';') const {
        const std::string between(1, separator);
        return scene("a.csv", "id" + between + "Cell\nplank\nit" + between + '"' + cell + "\"\n2 plank\n",
                     "id: '{id}', fields: {" + field + ": '{Cell}'}");
    }

    ScratchFolder folder;
};

TEST_F(Sources, ACellBecomesWhatItsFieldWants) {
    for (const auto& [field, cell, wanted] : std::vector<std::array<std::string, 3>>{
             {"weight", "1,5", "1.5"},
             {"weight", "25 %", "0.25"},
             {"weight", "0,125", "0.125"},
             {"maxStack", "64.0", "64"},
             {"quest", "x", "true"},
             {"tags", "a, b|c", "[a, b, c]"},
             {"tags", R"x((""A"",""B""))x", "[A, B]"},
             {"tags", R"x((GameplayTags=((TagName=""A.B""),(TagName=""C"")),ParentTags=((TagName=""A""))))x",
              "[A.B, C]"},
             {"tags", "(GameplayTags=)", "null"},
             {"tags", "()", "null"},
             {"tags", "武器，剣、a\u00a0b", "[武器, 剣, a, b]"},
             {"tags", "['a', 'b']", "[a, b]"},
             {"tags", "{a,b}", "[a, b]"},
             {"tags", R"(""a"", ""b"")", "[a, b]"},
             {"aliases", R"x((""Old, one"",""Two""))x", "['Old, one', Two]"},
             {"aliases", "[Broken]", "['[Broken]']"},
             {"rarity", R"x((TagName=""Rarity.Epic""))x", "Rarity.Epic"},
             {"salvage", R"([{""item"": ""plank"", ""count"": 2}])", "[{item: plank, count: 2}]"},
             {"displayName", "#1 fan!", "'#1 fan!'"},
             {"displayName", "007", "'007'"},
             {"displayName", R"(NSLOCTEXT(""a"", ""b"", ""Ore""))", "Ore"},
             {"salvage", "PLANK x2", "[{item: plank, count: 2}]"},
             {"salvage", "plank: 3; it", "[{item: plank, count: 3}, {item: it}]"}}) {
        EXPECT_EQ(definitions(withCell(field, cell))["it"][field], yaml(wanted)) << cell;
    }
}

TEST_F(Sources, ACellThatCouldBeMisreadIsAnErrorAtItsColumn) {
    for (const auto& [field, cell, cause] :
         std::vector<std::array<std::string, 3>>{{"maxStack", "1,000", "two ways"},
                                                 {"weight", "1.250", "two ways"},
                                                 {"maxStack", "1 000", "thousands"},
                                                 {"maxStack", "2.5", "whole number"},
                                                 {"price", "12g", "whole number"},
                                                 {"quest", "maybe", "TRUE"},
                                                 {"tags", R"x((""A"",""B"")x", "brackets"},
                                                 {"tags", "a, #N/A", "error value"},
                                                 {"aliases", "a; #REF!", "error value"},
                                                 {"salvage", "2 plank", "two ways"},
                                                 {"salvage", "plnak", "did you mean"}}) {
        const std::string error = loadError(withCell(field, cell));
        EXPECT_NE(error.find(R"(a.csv:3:2: error: column "Cell")"), std::string::npos) << cell << error;
        EXPECT_NE(error.find(cause), std::string::npos) << cell << error;
    }
    EXPECT_NE(loadError(withCell("weight", "1,5", ',')).find("decimal comma"), std::string::npos);
}

TEST_F(Sources, AMalformedSheetNamesItsCause) {
    for (const auto& [sheet, cause] : std::vector<std::array<std::string, 2>>{
             {"id,n\na,Sword, rusty\n", "a.csv:2:3: error: \"rusty\" lies past"},
             {"id,n\na,\"open\nb,x\n", "a.csv:2:2: error: this cell's quote"},
             {"id,n,N\na,b,c\n", "both called"},
             {"id,n\na,x\n\na,y\n", "a.csv:4:1: error: column \"id\": the id \"a\" is on line 2"},
             {"id,n\na,\xE9\n", "a.csv:2:3: error: this is not UTF-8"},
             {"id,n\na,x\nb,Sword,\n", "a.csv:3:1: error: this row has more cells"},
             {"id,n\na,x\nn,id\ny,b\n", "a.csv:3:1: error: this is a second header"},
             {"axe,Axe,3\nid,n,cost\nore,Ore,1\n", "a.csv:1:1: error: this row looks like data"},
             {"PK\3\4", "export the sheet as CSV"},
             {"", "it is empty"}}) {
        const std::string error = loadError(scene("a.csv", sheet, "id: '{id}', fields: {name: '{n}'}"));
        EXPECT_NE(error.find(cause), std::string::npos) << sheet << error;
    }
}

TEST_F(Sources, BlankHolesLeaveTheirMapOut) {
    const Value items =
        definitions(scene("a.tsv", "id\theal\tkind\na\t5\t\nb\tNone\t\n\t7\t\nc\t1\tcut\n",
                          "id: '{id}', blank: none, where: {kind: ''}, fields: {maxStack: 3, use: {consume: "
                          "true, effects: [{type: heal, amount: '{heal}'}]}}"));
    EXPECT_EQ(items["a"]["use"], yaml("{consume: true, effects: [{type: heal, amount: 5}]}"));
    EXPECT_EQ(items["b"], yaml("{displayName: b, maxStack: 3}"));
    EXPECT_EQ(items.members().size(), 2U);
}

TEST_F(Sources, RowsOfJsonHavePathsAndKeys) {
    const Value items = definitions(scene(
        "a.json", R"({"all": {"ore": {"cost": {"n": [1, 9]}}, "gap": null, "bar": {"from": {"ore": 2}}}})",
        "at: /all, id: 'x-{$key}', fields: {aliases: '{$key}', price: '{cost/n/1}', salvage: '{from}'}"));
    EXPECT_EQ(items["x-ore"]["price"], Value(9));
    EXPECT_EQ(items["x-bar"]["salvage"], yaml("[{item: x-ore, count: 2}]"));
    EXPECT_EQ(items.members().size(), 2U);
}

TEST_F(Sources, PacksOfEachVersionShareTheirTags) {
    folder.write("old/data/minecraft/tags/items/logs.json", R"({"values": ["minecraft:oak", "#c:none"]})");
    folder.write(
        "old/data/minecraft/recipes/a.json",
        R"({"type": "crafting_shaped", "pattern": ["##", " #"], "key": {"#": {"tag": "logs"}}, "result": {"item": "minecraft:door", "count": 3}})");
    folder.write("new/data/minecraft/tags/item/logs.json",
                 R"({"values": [{"id": "mod:ash", "required": false}]})");
    folder.write("new/data/mod/recipe/x/b.json",
                 R"({"type": "smelting", "ingredient": ["sand", "#logs"], "result": {"id": "glass"}})");
    for (const char* name : {"c", "d"}) {
        folder.write(std::string("new/data/mod/recipe/") + name + ".json", R"({"type": "mod:magic"})");
    }
    const std::string packs = "sources: [{file: " + folder.pathOf("old") +
                              ", format: minecraft}, {file: " + folder.pathOf("new") +
                              ", format: minecraft}]";
    EXPECT_EQ(definitions(packs, "recipes"),
              yaml(R"({a: {inputs: [{tag: logs, count: 3}], outputs: [{item: door, count: 3}]},
        "mod:x/b": {inputs: [{any: ["mod:ash", oak, sand]}], outputs: [{item: glass}]}})"));
    const Game game(packs);
    ASSERT_EQ(game.warnings().size(), 1U);
    EXPECT_TRUE(game.warnings().front().ends_with("(2 times)"));
}

TEST_F(Sources, TheLastLetterIsReadInEveryEncoding) {
    const std::string keys = "id: '{id}', encoding: windows-1258, fields: {displayName: '{Name}'}";
    EXPECT_EQ(definitions(scene("a.csv", "id,Name\r\nit,Kiem", keys))["it"]["displayName"], Value("Kiem"));
}

TEST_F(Sources, Utf8IsNotReadAsAnotherEncoding) {
    for (const char* sheet : {"\xEF\xBB\xBFnote,id\nx,it\n", "id\nÉpée\n"}) {
        EXPECT_NE(loadError(scene("a.csv", sheet, "id: '{id}', encoding: windows-1252")).find("UTF-8"),
                  std::string::npos);
    }
    EXPECT_EQ(definitions(scene("a.csv", "id\nit\n", "id: '{id}', encoding: windows-1252")).keys(),
              core::Words{"it"});
}

TEST_F(Sources, KeysOfJsonMayDifferOnlyInCase) {
    const std::string rows = R"([{"name": "sword", "Name": "Iron Sword", "Вес": 2}])";
    EXPECT_EQ(
        definitions(scene("a.json", rows, "id: '{name}', fields: {displayName: '{Name}', weight: '{вес}'}")),
        yaml("sword: {displayName: Iron Sword, weight: 2}"));
}

TEST_F(Sources, ValuesReachHolesOfJsonInAnyCase) {
    const std::string keys = "id: '{Type}', values: {type: {w: weapon}}, fields: {tags: ['{type}']}";
    EXPECT_EQ(definitions(scene("a.json", R"([{"type": "w"}])", keys)),
              yaml("weapon: {displayName: weapon, tags: [weapon]}"));
}

TEST_F(Sources, ValuesLeaveAnotherKeyOfTheirNameAlone) {
    const std::string keys = "id: '{name}', values: {Name: {axe: Iron Axe}}, fields: {displayName: '{Name}'}";
    EXPECT_EQ(definitions(scene("a.json", R"([{"name": "axe", "Name": "axe"}])", keys)),
              yaml("axe: {displayName: Iron Axe}"));
}

TEST_F(Sources, ACellThatIsListedAsBlankGetsTheDefault) {
    const std::string keys =
        "id: '{id}', blank: ['-'], values: {stack: {'': 20}}, fields: {maxStack: '{Stack}'}";
    EXPECT_EQ(definitions(scene("a.csv", "id,Stack\nit,-\n", keys))["it"]["maxStack"], Value(20));
}

TEST_F(Sources, AnApostropheMayBeEscapedTwiceInARow) {
    EXPECT_EQ(definitions(withCell("displayName", R"(INVTEXT(""6\'\' nail""))"))["it"]["displayName"],
              Value("6'' nail"));
}

}  // namespace
}  // namespace satchel::test
