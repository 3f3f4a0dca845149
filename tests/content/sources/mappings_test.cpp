#include "formats/number_cell.hpp"
#include "support/source_test.hpp"

namespace satchel::test {
namespace {

class Mappings : public SourceTest {
protected:
    static std::string ofRecipe(const std::string& inputs, const std::string& more = "") {
        return "into: recipes, id: '{id}', fields: {inputs: [" + inputs + "], outputs: [box]}" + more;
    }
    Value inputsIn(const std::string& name, const std::string& bytes, const std::string& inputs,
                   const std::string& more = "") const {
        folder.write(name, bytes);
        return defined(name, ofRecipe(inputs, more))["recipes"]["r"]["inputs"];
    }
};

TEST_F(Mappings, AStarStandsForAnIndexAKeyOrAnEnding) {
    const Value wanted = yaml("[{item: wood, count: 2}, {item: nail, count: 8}]");
    EXPECT_EQ(
        inputsIn("a.yaml", "[{id: r, in: [{what: wood, n: 2}, {what: null, n: 1}, {what: nail, n: 8}]}]",
                 "{item: '{in/*/what}', count: '{in/*/n}'}"),
        wanted);
    EXPECT_EQ(
        inputsIn("a.yaml", "[{id: r, in: [wood, nail], n: [2, 8]}]", "{item: '{in/*}', count: '{n/*}'}"),
        wanted);
    EXPECT_EQ(
        inputsIn("a.yaml", "[{id: r, in: [[wood, 2], [nail, 8]]}]", "{item: '{in/*/0}', count: '{in/*/1}'}"),
        wanted);
    EXPECT_EQ(inputsIn("a.yaml", "[{id: r, cost: {W: 2, nail: 8, box: 0}}]",
                       "{item: '{*}', count: '{cost/*}'}", ", values: {'*': {W: wood}}"),
              wanted);
    EXPECT_EQ(inputsIn("a.yaml", "[{id: r, mat1: wood, n1: 2, mat2: nail, n2: 8}]",
                       "{item: '{mat*}', count: '{n*}'}"),
              wanted);
    EXPECT_EQ(inputsIn("a.csv", "id,Mat1,Mat1 n,Mat2,Mat2 n,Mat10,Mat10 n\nr,wood,2,-,0,nail,8",
                       "{item: '{Mat*}', count: '{Mat* n}'}", ", blank: '-'"),
              wanted);
    EXPECT_EQ(inputsIn("a.csv", "id,Cost Wood,Cost box,Cost nail,Costume\nr,2,,8,3",
                       "{item: '{*}', count: '{Cost *}'}"),
              wanted);
    EXPECT_EQ(
        inputsIn("a.csv", "id,Mat,n\nr,wood,2\nr,nail,8", "{item: '{Mat}', count: '{n}'}", ", group: true"),
        wanted);
}

TEST_F(Mappings, ADefaultFillsANumberedKeyThatIsMissing) {
    EXPECT_EQ(inputsIn("a.yaml", "[{id: r, mat1: wood, n1: 2, mat2: nail}]",
                       "{item: '{mat*}', count: '{n*}'}", ", values: {n*: {'': 8}}"),
              yaml("[{item: wood, count: 2}, {item: nail, count: 8}]"));
}

TEST_F(Mappings, AColumnWithAStarInItsNameIsReadAsItIs) {
    folder.write("a.csv", "ID*,Name*,Name2,Tag1,Tag2\naxe,Axe,x,sharp,iron\n");
    EXPECT_EQ(defined("a.csv", "id: '{ID*}', fields: {name: '{Name*}', tags: '{Tag*}'}")["items"]["axe"],
              yaml("{displayName: Axe, tags: [sharp, iron]}"));
}

TEST_F(Mappings, AStarInAKeyRepeatsTheMember) {
    folder.write("a.yaml", "[{id: axe, at: {Right_Hand: true, Head: false}, stats: {might: 2, speed: -1}}]");
    EXPECT_EQ(defined("a.yaml",
                      "id: '{id}', fields: {equip: {slot: '{at}', modifiers: {'{*}': {flat: '{stats/*}'}}}},"
                      " values: {at: {Right_Hand: mainhand}}")["items"]["axe"]["equip"],
              yaml("{slot: [mainhand], modifiers: {might: {flat: 2}, speed: {flat: -1}}}"));
}

TEST_F(Mappings, WhatWouldBeMisreadIsAnErrorAtItsLine) {
    folder.write("a.yaml", "- id: r\n  in: [wood, nail]\n  n: [2]");
    expectError("a.yaml", ofRecipe("{item: '{in/*}', count: '{n/*}'}"),
                "a.yaml:3:6: error: \"n/*\" has 1 and \"in/*\" has 2");
    folder.write("a.yaml", "[{id: r, in: [{what: wood, n: 2}]}]");
    expectError("a.yaml", ofRecipe("{item: '{in/*/what}', count: '{in/*/m}'}"), "did you mean \"in/*/n\"");
    expectError("a.yaml", ofRecipe("'{*}'"), "needs a hole beside it");
    folder.write("a.csv", "id,Mat1,Mat2\nr,wood,#REF!");
    expectError("a.csv", ofRecipe("'{Mat*}'"), "a.csv:2:3: error: column \"Mat2\"");
    folder.write("a.csv", "id,Item 1,N 1,Itme 2,N2\nr,wood,1,nail,3");
    expectError("a.csv", ofRecipe("{item: '{Item *}', count: '{N *}'}"), "would lose \"N2\"");
    folder.write("a.csv", "id,weight\naxe,35%");
    expectError("a.csv", "id: '{id}', fields: {weight: '{weight}'}, scale: {weight: 0.01}",
                "would divide it again");
    folder.write("a.csv", "id,price\naxe,1\naxe,2");
    expectError("a.csv", "id: '{id}', group: true, fields: {price: '{price}'}",
                "a.csv:3:2: error: column \"price\": this differs from line 2");
    expectError("a.csv", "id: '{id}', scale: {price: 2}", "no hole does");
    expectError("*.tsv", "id: '{id}'", "no file that a source can read matches");
    folder.write("a.csv", "id\nOrc Lord\nORC LORD");
    expectError("a.csv", "id: '{id}', into: entities", "are both \"orc-lord\"");
}

TEST_F(Mappings, AScaleIsExactInDecimals) {
    EXPECT_EQ(core::decimalProduct(3, 0.1), 0.3);
    EXPECT_EQ(core::decimalProduct(-1.1, 1e-7), -1.1e-7);
    folder.write("a.csv", "id;price;weight\naxe;1,15;35\n");
    EXPECT_EQ(
        defined(
            "a.csv",
            "id: '{id}', fields: {price: '{price}', weight: '{weight}'}, scale: {price: 100, weight: 0.01}")
            ["items"]["axe"],
        yaml("{displayName: axe, price: 115, weight: 0.35}"));
}

TEST_F(Mappings, AFractionMakesTheSmallestWholeBatch) {
    folder.write("a.csv", "id,in,coins,time\nr,\"wood x2.5; 0.25 nail\",3,0.1\n");
    EXPECT_EQ(
        defined(
            "a.csv",
            "into: recipes, id: '{id}', fields: {inputs: ['{in}', {item: box, keep: true}], outputs: [box],"
            " coins: '{coins}', seconds: '{time}'}")["recipes"]["r"],
        yaml("{inputs: [{item: wood, count: 10}, {item: nail}, {item: box, keep: true}], outputs: [{item: "
             "box, count: 4}],"
             " coins: 12, seconds: 0.4}"));
    folder.write("a.csv", "id,n\nr,0.123457\n");
    expectError("a.csv", ofRecipe("{item: wood, count: '{n}'}"),
                "a.csv:2:2: error: column \"n\": 0.123457 is a fraction");
}

TEST_F(Mappings, AnEntryMayNameATableAndARange) {
    folder.write(
        "a.csv",
        "Class,Item1,Prob1,Item2,Prob2,n\nAct 1 Good,wood,3,Junk,1,1-3\nJunk,nail,1,,,2\nEmpty,,,,,1\n");
    const Value tables = defined("a.csv",
                                 "into: lootTables, id: '{Class}', fields: {rolls: '{n}', entries: [{item: "
                                 "'{Item*}', weight: '{Prob*}'}]}")["lootTables"];
    EXPECT_EQ(tables["Act 1 Good"],
              yaml("{rolls: [1, 3], entries: [{item: wood, weight: 3}, {table: Junk}]}"));
    EXPECT_EQ(tables["Empty"], Value::map());
}

TEST_F(Mappings, AWildcardReadsEachFileAsARowInOrder) {
    folder.write("items/b/saw.json", R"({"price": 2})");
    folder.write("items/axe.json", R"({"price": 1})");
    folder.write("items/.hidden/x.json", "{");
    folder.write("items/notes.md", "");
    const Value items = defined("items/**", "id: '{$file}', fields: {price: '{price}'}")["items"];
    EXPECT_EQ(items.keys(), (core::Words{"axe", "saw", "wood", "nail", "box"}));
    EXPECT_EQ(items["saw"], yaml("{displayName: saw, price: 2}"));
}

TEST_F(Mappings, EntitiesWithNamesInAnotherScriptStayApart) {
    folder.write("a.csv", "id\n용\n곰\n");
    const Value entities = defined("a.csv", "into: entities, id: '{id}'")["entities"];
    ASSERT_EQ(entities.members().size(), 2U);
    EXPECT_EQ(
        (std::set{entities.members()[0].value["name"].text(), entities.members()[1].value["name"].text()}),
        (std::set<std::string>{"용", "곰"}));
}

TEST_F(Mappings, RowsMayBeSetsAndShops) {
    folder.write("a.csv", "Set,Piece\nstring,string\nOld Kit,wood\nOld Kit,nail\n");
    EXPECT_EQ(
        defined(
            "a.csv",
            "into: sets, skip: 1, group: true, id: '{Set}', fields: {items: '{Piece}'}")["sets"]["Old Kit"]
                                                                                        ["items"],
        yaml("[wood, nail]"));
    EXPECT_EQ(
        defined(
            "a.csv",
            "into: entities, skip: 1, group: true, id: '{Set}', fields: {inventory: {contents: '{Piece}'}}")
            ["entities"]
                .keys(),
        core::Words{"old-kit"});
}

}  // namespace
}  // namespace satchel::test
