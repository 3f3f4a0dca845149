#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {
namespace {

class Packs : public testing::Test {
protected:
    /// Takes YAML, which is shorter to write.
    void write(const std::string& path, const std::string& content) const {
        folder.write(path, core::toJson(yaml(content)));
    }
    void writeRecipe(const std::string& path, const std::string& keys = "group: x") const {
        write(path, "{type: crafting_shapeless, ingredients: [clay], result: {id: pot}, " + keys + "}");
    }
    std::string scene(const core::Words& packs) const {
        std::string text = "sources:\n";
        for (const std::string& pack : packs) {
            text += "  - {format: minecraft, file: " + folder.pathOf(pack) + "}\n";
        }
        return text;
    }
    Value definitions(const char* key, const core::Words& packs = {"a"}) const {
        return core::parseJson(Game(scene(packs)).snapshot())[key];
    }
    std::string warnings() const { return core::joinWith(Game(scene({"a"})).warnings(), "\n"); }

    ScratchFolder folder;
};

TEST_F(Packs, ARecipeThatCannotBeReadWholeIsNamed) {
    for (const auto& [recipe, said] : std::vector<std::pair<std::string, std::string>>{
             {"type: crafting_imbue, source: potion, material: arrow, result: dart", "\"source\""},
             {"type: brewing, input: potion, reagent: wart, output: tonic", "\"reagent\""},
             {"type: 'm:x', ingredient: a, results: [{item: b, weight: 3}, {item: c, weight: 1}]",
              "\"weight\""},
             {"type: 'm:x', ingredient: a, results: [{item: b, chance: 80}, {item: c, chance: 20}]",
              "no plain"},
             {"type: 'm:x', ingredient: {'neoforge:ingredient_type': 'm:y', tag: t}, result: b",
              "ingredient_type"},
             {"type: 'm:x', ingredient: {item: a, nbt: '{x:1}'}, result: b", "\"nbt\""},
             {"type: 'm:x', ingredient: a, result: {id: b, components: {name: c}}", "\"components\""},
             {"type: 'm:x', ingredient: a, results: [b, {fluid: water, amount: 5}]", "\"fluid\""},
             {"type: 'm:x', ingredient: a, result: {id: b}, count: 4", "\"count\""},
             {"type: 'm:x', input: [a, c], result: b", "no plain"},
             {"type: 'm:x', base: c, ingredients: {item: a}, result: b", "no plain"},
             {"type: 'm:x', ingredient: [{item: a, count: 2}, {item: c}], result: b", "no plain"},
             {"type: crafting_shaped, pattern: [xy], key: {x: a}, result: b", "no plain"},
             {"type: smelting, ingredient: a, result: 'minecraft:air'", "no plain"}}) {
        write("a/data/m/recipe/r.json", '{' + recipe + '}');
        EXPECT_TRUE(definitions("recipes").isEmpty()) << recipe;
        EXPECT_NE(warnings().find(said), std::string::npos) << recipe;
    }
}

TEST_F(Packs, AContainerIsSpentAToolIsKeptAndAChanceIsRolled) {
    write("a/data/m/recipe/r.json",
          R"({type: 'm:pot', _comment: hi, cookingtime: 5, container: {item: bowl}, tool: {item: knife},
        ingredients: [{item: leek, count: 3}], result: [{item: soup, count: 2}, {item: peel, chance: 0.5}]})");
    EXPECT_EQ(definitions("recipes")["m:r"],
              yaml("{inputs: [{item: knife, keep: true}, {item: leek, count: 3}, {item: bowl, count: 2}],"
                   " outputs: [{item: soup, count: 2}, {item: peel, chance: 0.5}]}"));
    EXPECT_EQ(warnings(), "");
}

TEST_F(Packs, ABucketIsLeftOverAndAToolWithoutItemsIsNamed) {
    write("a/data/m/recipe/r.json",
          "{type: 'm:churn', tool: {type: 'm:action', action: stir}, ingredients: [milk_bucket], result: "
          "butter}");
    EXPECT_EQ(definitions("items")["milk_bucket"]["remainder"].text(), "bucket");
    EXPECT_EQ(definitions("recipes")["m:r"]["inputs"], yaml("[{item: milk_bucket}]"));
    EXPECT_TRUE(warnings().ends_with("left out a recipe's tool, for which no pack names an item"));
}

TEST_F(Packs, ConditionsOfEachLoaderAreFollowed) {
    write("a/data/c/tags/item/ores.json", "{values: [tin]}");
    const std::string absent = "{type: 'forge:mod_loaded', modid: absent}";
    for (const auto& [keys, holds] : std::vector<std::pair<std::string, bool>>{
             {"conditions: [{type: 'forge:mod_loaded', modid: m}]", true},
             {"conditions: [{type: 'forge:true'}, " + absent + "]", false},
             {"'forge:condition': {type: 'forge:not', value: " + absent + "}", true},
             {"conditions: [{type: 'forge:or', values: [" + absent + ", {type: 'forge:true'}]}]", true},
             {"conditions: [{type: 'absent:config'}, " + absent + "]", false},
             {"'neoforge:conditions': [{type: 'neoforge:never'}]", false},
             {"'neoforge:conditions': [{type: 'neoforge:tag_empty', tag: 'c:ores'}]", false},
             {"'neoforge:conditions': [{type: 'neoforge:item_exists', item: 'absent:gear'}]", false},
             {"'neoforge:conditions': [{type: 'neoforge:registered', value: 'minecraft:tin'}]", true},
             {"'fabric:load_conditions': [{condition: 'fabric:any_mods_loaded', values: [c, m]}]", true},
             {"'fabric:load_conditions': [{condition: 'fabric:all_mods_loaded', values: [c, m]}]", false},
             {"'fabric:load_conditions': [{condition: 'fabric:tags_populated', values: ['c:ores']}]",
              true}}) {
        writeRecipe("a/data/m/recipe/r.json", keys);
        EXPECT_EQ(!definitions("recipes").isEmpty(), holds) << keys;
        EXPECT_EQ(warnings(), "") << keys;
    }
}

TEST_F(Packs, AnUnknownConditionIsNamedEvenUnderNot) {
    writeRecipe("a/data/m/recipe/r.json", "conditions: [{type: 'forge:not', value: {type: 'm:config'}}]");
    EXPECT_TRUE(definitions("recipes").isEmpty());
    EXPECT_NE(warnings().find("left out a recipe with the condition \"m:config\""), std::string::npos);
}

TEST_F(Packs, TheFirstChoiceThatHoldsIsTheRecipe) {
    write("a/data/m/recipe/r.json", R"({type: 'forge:conditional', recipes: [
        {conditions: [{type: 'forge:false'}], recipe: {type: smelting, ingredient: a, result: b}},
        {conditions: [], recipe: {type: smelting, ingredient: c, result: d}}]})");
    EXPECT_EQ(definitions("recipes")["m:r"], yaml("{inputs: [{item: c}], outputs: [{item: d}]}"));
    EXPECT_EQ(definitions("items").keys(), (core::Words{"c", "d"}));
}

TEST_F(Packs, TagsLoseWhatIsRemovedOrMissing) {
    write("a/data/c/tags/item/soft.json", "{values: [fir]}");
    write("a/data/c/tags/item/logs.json",
          "{values: [oak, ash, '#c:soft', {id: 'absent:elm', required: false}]}");
    write("b/data/c/tags/item/logs.json", "{values: [], remove: [ash, '#c:soft']}");
    EXPECT_EQ(definitions("items", {"a", "b"}), yaml(R"({ash: {displayName: ash, maxStack: 64},
        fir: {displayName: fir, maxStack: 64, tags: ['c:soft']},
        oak: {displayName: oak, maxStack: 64, tags: ['c:logs']}})"));
}

TEST_F(Packs, AFilterHidesFilesOfEarlierPacksOnly) {
    for (const char* path : {"a/data/m/recipe/old_pot.json", "a/data/m/recipe/pot.json",
                             "a/data/n/recipe/old_pot.json", "b/data/m/recipe/old_jar.json"}) {
        writeRecipe(path);
    }
    write("a/data/m/tags/item/old_things.json", "{values: [relic]}");
    write("b/pack.mcmeta", "{filter: {block: [{namespace: m, path: '/old_.*'}]}}");
    EXPECT_EQ(definitions("recipes", {"a", "b"}).keys(), (core::Words{"m:old_jar", "m:pot", "n:old_pot"}));
    EXPECT_EQ(definitions("items", {"a", "b"}).find("relic"), nullptr);
}

TEST_F(Packs, OverlaysApplyByFormatAndCondition) {
    write("a/pack.mcmeta", R"({pack: {pack_format: 48}, overlays: {entries: [
        {directory: pair, formats: [40, 50]}, {directory: later, formats: {min_inclusive: 49, max_inclusive: 60}},
        {directory: bounds, min_format: [48, 0], max_format: 48}, {directory: older, formats: 15}]},
        'fabric:overlays': {entries: [{directory: never, condition: {condition: 'fabric:false'}},
                                      {directory: odd, condition: {condition: 'm:config'}}]}})");
    for (const std::string name : {"pair", "later", "bounds", "older", "never", "odd"}) {
        writeRecipe("a/" + name + "/data/m/recipe/" + name + ".json");
    }
    write("a/data/m/tags/item/t.json", "{values: [under]}");
    write("a/pair/data/m/tags/item/t.json", "{values: [over]}");
    EXPECT_EQ(definitions("recipes").keys(), (core::Words{"m:bounds", "m:pair"}));
    EXPECT_EQ(definitions("items").keys(), (core::Words{"clay", "over", "pot"}));
    EXPECT_NE(warnings().find("left out an overlay"), std::string::npos);
}

TEST_F(Packs, BadMetadataIsAnErrorAtItsPlace) {
    writeRecipe("a/data/m/recipe/" + std::string(40, 'a') + ".json");
    for (const auto& [metadata, said] : std::vector<std::pair<std::string, std::string>>{
             {"filter: {block: [{path: '('}]}", "regular expression"},
             {R"(filter: {block: [{path: '\Qa\E'}]})", "regular expression"},
             {"filter: {block: [{path: '(a+)+b'}]}", "limit of"},
             {"filter: {block: [{path: " + std::string(1001, 'a') + "}]}", "limit of 1"},
             {"overlays: {entries: [{directory: x, formats: 4}]}", "pack_format"},
             {"overlays: {entries: [{directory: ../a, formats: 4}]}", "folder in the pack"}}) {
        write("b/pack.mcmeta", '{' + metadata + '}');
        const std::string error = loadError(scene({"a", "b"}));
        EXPECT_NE(error.find("pack.mcmeta:1:"), std::string::npos) << error;
        EXPECT_NE(error.find(said), std::string::npos) << error;
    }
}

}  // namespace
}  // namespace satchel::test
