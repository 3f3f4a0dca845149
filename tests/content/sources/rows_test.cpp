#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {
namespace {

/// Which rows a source reads, which it skips, and which it reports.
class SourceRows : public testing::Test {
protected:
    std::string source(const std::string& name, const std::string& bytes, const std::string& keys) const {
        return "{file: " + folder.write(name, bytes) + ", " + keys + "}";
    }
    /// A scene whose sheet has one sound row, and then these from line 3 on.
    std::string sheet(const std::string& rows, const std::string& keys = "") const {
        return "sources: " + source("a.csv", "ID,Name,Kind,Price\nore,Ore,rock,2\n" + rows, items + keys);
    }
    /// The same in JSON, with the rows from line 2 on.
    std::string json(const std::string& rows) const {
        const std::string first = R"({"ID": "ore", "Name": "Ore", "Kind": "rock", "Price": 2})";
        return "sources: " + source("a.json", "[" + first + ",\n" + rows + "]", items);
    }
    std::string recipes(const std::string& name, const std::string& bytes, const std::string& inputs) const {
        return source(name, bytes,
                      "into: recipes, id: '{id}', fields: {outputs: [c], inputs: " + inputs + "}");
    }
    static std::string withItems(const std::string& sources) {
        return "{items: {a: , b: , c: }, sources: [" + sources + "]}";
    }
    static core::Words idsOf(const std::string& scene, const char* key = "items") {
        return core::parseJson(Game(scene).snapshot())[key].keys();
    }
    static void expectError(const std::string& scene, const std::string& place, const std::string& cause) {
        const std::string error = loadError(scene);
        EXPECT_NE(error.find(place), std::string::npos) << place << " in " << error;
        EXPECT_NE(error.find(cause), std::string::npos) << cause << " in " << error;
    }

    const std::string items = "id: '{ID}', fields: {name: '{Name}', tags: '{Kind}', price: '{Price}'}";
    const core::Words onlyOre = {"ore"};
    ScratchFolder folder;
};

TEST_F(SourceRows, AFilledRowNeedsAnId) {
    expectError(sheet(",Axe,,3\n"), "a.csv:3:1", "no id");
    expectError(sheet("\u200b,Axe,,3\n"), "a.csv:3:1", "no id");
    expectError(json(R"({"Idd": "axe", "Name": "Axe", "Price": 3})"), "a.json:2:1", "no id");
    expectError("sources: " + source("a.csv", "ID,Kind,Name\n,tool,Axe\n",
                                     "id: '{Kind}-{ID}', fields: {name: '{Name}'}"),
                "a.csv:2:1", "no id");
    expectError(withItems(recipes("a.csv", "id,needs\nx,a\n,b\n", "'{needs}'")), "a.csv:3:1", "no id");
}

TEST_F(SourceRows, ARowMayBeSkippedOnPurpose) {
    EXPECT_EQ(idsOf(sheet(",Tools,,\n")), onlyOre);
    EXPECT_EQ(idsOf(sheet("axe,Axe,hand\u00a0 tool,3\n", ", where: {Kind: Hand tool}")), core::Words{"axe"});
    EXPECT_EQ(idsOf(sheet(",Axe,,3\n", ", where: {ID: '*'}")), onlyOre);
    EXPECT_EQ(idsOf(sheet("TODO,Axe,,3\n,-,-,-\n", ", blank: [TODO, '-']")), onlyOre);
    EXPECT_EQ(idsOf(sheet("old,#N/A,,3\n", ", values: {ID: {old: null}}")), onlyOre);
    EXPECT_EQ(idsOf(sheet("axe,#N/A,tool,3\n", ", where: {Kind: rock}")), onlyOre);
}

TEST_F(SourceRows, ListsWhosePartsAreAllBlankAreBlank) {
    EXPECT_EQ(
        idsOf("sources: " +
              source("a.csv", "ID,N\nore,1\n\"a,b\",2\n",
                     "id: '{ID}', fields: {tags: '{ID}', price: '{N}'}, values: {ID: {a: null, b: null}}")),
        onlyOre);
    EXPECT_EQ(idsOf("sources: " + source("a.json", R"([{"id": "ore", "a*": {"k": null}}])",
                                         "id: '{id}', fields: {tags: '{a*}'}")),
              onlyOre);
}

TEST_F(SourceRows, ACodePointBeyondUnicodeIsNoText) {
    expectError(sheet("axe,\xF6\x8C\x9C\x85,tool,3\n"), "a.csv:3:5", "not UTF-8");
    expectError(sheet("axe,\xF4\x90\x80\x80,tool,3\n"), "a.csv:3:5", "not UTF-8");
    EXPECT_EQ(idsOf(sheet("axe,\xF4\x8F\xBF\xBD,tool,3\n")).size(), 2U);
}

TEST_F(SourceRows, DividersAreSkipped) {
    for (const std::string divider :
         {"# === FOOD ===", "-----,,", "---,---,---,---", "```", "~~~", "// food", "***", "[Food]", "#food",
          "── Food ──", "- Food -", "\ufeffid,name,kind,price"}) {
        EXPECT_EQ(idsOf(sheet(divider + '\n')), onlyOre) << divider;
    }
    EXPECT_EQ(idsOf(json(R"("--- FOOD ---", {"ID": "====="}, {"comment": "food"}, null)")), onlyOre);
    EXPECT_EQ(idsOf(sheet("#1\n-1\n__base\n+1 sword\n")),
              (core::Words{"ore", "#1", "-1", "__base", "+1 sword"}));
}

TEST_F(SourceRows, WhatMayNotBeAnItemIsReported) {
    expectError(sheet("# axe,Axe,,3\n"), "a.csv:3:1", "comment");
    expectError(sheet("Subtotal,,,2\naxe,Axe,,3\n"), "a.csv:3:1", "sums");
    expectError(sheet("Total:,1 item,,2\n"), "a.csv:3:1", "sums");
    expectError(sheet("TOOLS,,,\naxe,Axe,,3\n"), "a.csv:3:1", "heading");
    expectError(json(R"("axe")"), "a.json:2:1", "must be a map");
    expectError(json(R"({"tools": [{"ID": "axe"}]})"), "a.json:2:1", "group of rows");
    expectError(json(R"([{"ID": "axe"}])"), "a.json:2:1", "group of rows");
    EXPECT_EQ(idsOf(sheet("Sum,,,2\n", ", values: {ID: {Sum: Sum}}")), (core::Words{"ore", "Sum"}));
}

TEST_F(SourceRows, ASecondTableOrANoteBelowTheFirstIsReported) {
    const auto below = [&](const std::string& rows, const std::string& keys = "") {
        return "sources: " + source("a.csv", "ID,Name,Price\nore,Ore,2\naxe,Axe,3\n" + rows,
                                    "id: '{ID}', fields: {name: '{Name}'}" + keys);
    };
    expectError(below("\nmonster,zone,health\nbat,Cave,8\n"), "a.csv:5:1", "second table");
    expectError(below("Monster,Zone,HP\nbat,Cave,8\n"), "a.csv:4:1", "second table");
    expectError(below(",,\nRarity,Label,\nrare,Rare,\n"), "a.csv:5:1", "second table");
    expectError(below("-----\nid,label,\nrare,Rare,\n"), "a.csv:5:1", "second table");
    expectError(below("\nNote:,prices are in gold,\n"), "a.csv:5:1", "note");
    expectError(below("Last updated on Monday\n"), "a.csv:4:1", "note");
    expectError(below("Weapons\nbow,Bow,9\n"), "a.csv:4:1", "heading");
    expectError(below("Saw,Saw,4\n\nWeapons\n"), "a.csv:6:1", "follows a gap");
    EXPECT_EQ(idsOf(below("\nkey,Old key,-\n\n\nstick\nmap,Map,varies\n")),
              (core::Words{"ore", "axe", "key", "stick", "map"}));
    EXPECT_EQ(idsOf(below("\nKey,Key,\n", ", values: {ID: {Key: Key}}")), (core::Words{"ore", "axe", "Key"}));
}

TEST_F(SourceRows, AnErrorValueIsReportedInEveryMappedCell) {
    for (const std::string value :
         {"#N/A", "#REF!", "#DIV/0!", "#NAME?", "#SPILL!", "#NV", "#ССЫЛКА!", "Err:502", "#####"}) {
        expectError(sheet(value + ",Axe,tool,3\n"), "a.csv:3:1", "error value");
        expectError(sheet("axe," + value + ",tool,3\n"), "a.csv:3:2", "error value");
        expectError(sheet("axe,Axe," + value + ",3\n", ", where: {Kind: rock}"), "a.csv:3:3", "error value");
        expectError(json(R"({"ID": "axe", "Kind": ["a", ")" + value + "\"]}"), "a.json:2:", "error value");
    }
    EXPECT_EQ(idsOf(sheet("axe,#N/A,,#N/A\n", ", blank: '#N/A'")), (core::Words{"ore", "axe"}));
}

TEST_F(SourceRows, SomeSourceMustReadARowOfEachFile) {
    expectError(sheet("", ", where: {Kind: rokc}"), "`where` matches no row", R"("Kind" has "rock")");
    const std::string all = folder.write("all.yaml", sheet(""));
    EXPECT_EQ(idsOf("include: [" + all + "]\n" + sheet("", ", where: {Kind: tool}")), onlyOre);
    expectError("sources: " + source("a.csv", "ID,Name,Kind,Price\n,Axe\n", items), "a.csv:2:1",
                "no row has an id");
}

TEST_F(SourceRows, NoStackIsLeftOut) {
    const std::string three = R"([{"id": "x", "needs": ["a", "b", "c"]}])";
    const std::string two = recipes("a.json", three, "['{needs/0}', '{needs/1}']");
    expectError(withItems(two), "a.json:1:", R"("x" would lose "needs/2")");
    EXPECT_EQ(
        idsOf(withItems(two + ", " + recipes("a.json", three, "['{needs/0}', '{needs/1}', '{needs/2}']")),
              "recipes"),
        core::Words{"x"});
    expectError(withItems(recipes("a.json", R"([{"id": "x", "n": [["a", 1], ["b", 2]]}])",
                                  "[{item: '{n/0/0}', count: '{n/0/1}'}]")),
                "a.json:1:", R"("n/1")");
    expectError(
        withItems(recipes("a.json", R"([{"id": "x", "n": [{"id": "a"}]}, {"id": "y", "n": [{"tag": "t"}]}])",
                          "['{n/0/id}']")),
        "a.json:1:", R"(nothing at "n/0/id")");
    expectError(withItems(recipes("a.yaml", "- {id: x, mat1: a, mat2: b}", "['{mat1}']")),
                "a.yaml:1:", "mat2");
    expectError(withItems(recipes("a.csv", "id,Part 1,Part 2\nx,a,\ny,a,b\n", "['{Part 1}']")), "a.csv:3:3",
                "Part 2");
    EXPECT_EQ(idsOf(withItems(recipes("a.json", R"([{"id": "x", "n": ["a", null], "params": [7, 8, 9]}])",
                                      "[{item: '{n/0}', count: '{params/1}'}]")),
                    "recipes"),
              core::Words{"x"});
}

TEST_F(SourceRows, TheSeparatorAndTheRowNamesAreFound) {
    for (const char* text : {"sep=|\nID|Name\nore|a, b\n", "\"sep=:\"\nID:Name\nore:a, b\n",
                             "ID\tName\nore\t\"a, b\"\n", "| ID | Name |\n|:--|--:|\n| ore | a, b |\n"}) {
        Game game("sources: " + source("a.csv", text, "id: '{ID}', fields: {name: '{Name}'}"));
        EXPECT_EQ(core::parseJson(game.snapshot())["items"], yaml("ore: {displayName: 'a, b'}")) << text;
    }
    EXPECT_EQ(
        idsOf("sources: " + source("a.csv", ",Name\nore,Ore\n", "id: '{$key}', fields: {name: '{Name}'}")),
        onlyOre);
}

}  // namespace
}  // namespace satchel::test
