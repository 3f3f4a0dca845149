#include "formats/workbook_cells.hpp"
#include "support/source_test.hpp"

namespace satchel::test {
namespace {

class EngineRows : public SourceTest {
protected:
    /// What a path finds in the file's row.
    Value cellOf(const std::string& file, const std::string& path) const {
        return defined(
            file, "id: '{$file}', fields: {meta: {cell: '{" + path + "}'}}")["items"]["a"]["meta"]["cell"];
    }
    void writeAsset(const std::string& name, const std::string& guid, const std::string& body) const {
        folder.write("Assets/" + name + ".asset.meta", "fileFormatVersion: 2\r\nguid: " + guid + "\r\n");
        folder.write("Assets/" + name + ".asset",
                     "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!28 &1\nTexture2D:\n  odd: [\n--- "
                     "!u!114 &11400000\nMonoBehaviour:\n" +
                         body);
    }
};

TEST_F(EngineRows, GodotsValuesAreReadAsData) {
    folder.write("project.godot", "");
    folder.write("ore/tin.tres", "[gd_resource format=2]\n[resource]\nid = 7\n");
    folder.write("deep/a.tres", R"x([gd_resource type="Resource" load_steps=3 format=3]
[ext_resource type="Script" path="res://item_data.gd" id="1_x"]
[ext_resource path="res://ore/tin.tres" type="Resource" id=2]
; A comment.
[sub_resource type="Resource" id=2]
n = 3

[resource]
script = ExtResource("1_x")
text = "say \"hi\"\u00e9
[again]"
old = ExtResource( 2 )
sub = SubResource( 2 )
typed = Array[ExtResource("1_x")]([SubResource(2), null])
cost = Dictionary[Resource, int]({
ExtResource(2): 4,
&"gold": -1.5e+02
})
stats/attack = 5
size = Vector2i(1, 2)
words = PoolStringArray( "a", "b" )
image = PackedByteArray(1, 2)
)x");
    for (const auto& [path, wanted] :
         std::vector<std::pair<std::string, std::string>>{{"$script", "item_data"},
                                                          {"text", R"("say \"hi\"é\n[again]")"},
                                                          {"old", "tin"},
                                                          {"old/id", "7"},
                                                          {"sub/n", "3"},
                                                          {"typed", "[{n: 3}, null]"},
                                                          {"cost", "{tin: 4, gold: -150}"},
                                                          {"stats/attack", "5"},
                                                          {"size/1", "2"},
                                                          {"words", "[a, b]"}}) {
        EXPECT_EQ(cellOf("deep/a.tres", path), yaml(wanted)) << path;
    }
}

TEST_F(EngineRows, AFaultInAResourceNamesItsLine) {
    for (const auto& [body, said] : std::vector<std::pair<std::string, std::string>>{
             {"", "a.tres:2:1: error: this file has no [resource] section"},
             {"[resource]\nx = [1, 2", "a.tres:3:10: error:"},
             {"[resource]\nx = \"open", "a.tres:3:5: error: this quote is never closed"},
             {"[resource]\n<<<<<<< HEAD\nx = 1", "a.tres:3:1: error: this is the mark of a merge conflict"},
             {"[resource]\nx = ExtResource(9)", "no [ext_resource] above"},
             {"[resource]\nx = " + std::string(99, '['), "the limit of 64 levels"},
             {"[ext_resource path=\"res://gone.tres\" id=1]\n[resource]\nx = ExtResource(1)",
              "a.tres:4:5: error: this refers to"},
             {"[resource]\nx = 12", "a.tres:3:7: error: the file ends inside this line"},
             {"[ext_resource path=\"res://item.gd\" id=1]\n[resource]\n", "it may be cut short"},
             {"[resource]\ny = 1\n", "if the key always has its default"}}) {
        folder.write("a.tres", "[gd_resource format=3]\n" + body);
        expectError("a.tres", "id: '{$file}', fields: {price: '{x/price}'}", said);
    }
    EXPECT_EQ(defined("a.tres", "id: '{$file}', fields: {price: '{x}'}, values: {x: {'': 4}}")["items"]["a"],
              yaml("{displayName: a, price: 4}"));
}

TEST_F(EngineRows, UnitysValuesAreReadAsData) {
    folder.write("Assets/Item.cs.meta", "guid: aa\n");
    writeAsset("Ore/tin", "bb", "  id: 7\n");
    writeAsset("deep/a", "cc", R"(  m_Script: {fileID: 11500000, guid: aa,
    type: 3}
  <Price>k__BackingField: 4
  text: 'two

'
  ore: {fileID: 11400000, guid: bb, type: 2}
  lost: {fileID: 11400000, guid: dd, type: 2}
  parts: [{fileID: 0}, {fileID: -9007199254740993123}]
  packed: 0a000000ffffffff
  either: 10000000
  key: 899c6e3628ebf0a46baeee37b5214ae9
--- !u!114 &-9007199254740993123
MonoBehaviour:
  m_Name: inner
  n: 2
)");
    for (const auto& [path, wanted] :
         std::vector<std::pair<std::string, std::string>>{{"$script", "Item"},
                                                          {"Price", "4"},
                                                          {"text", "two"},
                                                          {"ore", "tin"},
                                                          {"ore/id", "7"},
                                                          {"lost", "dd"},
                                                          {"parts", "[null, inner]"},
                                                          {"parts/1/n", "2"},
                                                          {"packed", "[10, -1]"},
                                                          {"either", "10000000"},
                                                          {"either/0", "16"},
                                                          {"key", "899c6e3628ebf0a46baeee37b5214ae9"}}) {
        EXPECT_EQ(cellOf("Assets/deep/a.asset", path), yaml(wanted)) << path;
    }
    expectError("Assets/deep/a.asset", "id: '{lost/id}'",
                "a.asset:15:9: error: no .meta file of the project has the guid dd");
}

TEST_F(EngineRows, AReferenceToADeletedSubAssetIsAnError) {
    writeAsset("bag", "bb", "  id: sword\n");
    writeAsset("a", "cc", "  ore: {fileID: 77, guid: bb, type: 2}\n");
    expectError("Assets/a.asset", "id: '{ore/id}'", "a.asset:8:8: error: this refers to the object 77");
}

TEST_F(EngineRows, OnlyAnAssetThatCouldBeARowMustBeReadable) {
    folder.write("Assets/Item.cs.meta", "guid: aa\n");
    writeAsset("a", "bb", "  m_Script: {fileID: 1, guid: aa}\n");
    writeAsset("odd", "cc", "  m_Script: {fileID: 1, guid: ee}\n  twice: 1\n  twice: 2\n");
    folder.write("Assets/Terrain.asset", std::string(40, '\0'));
    folder.write("Assets/Terrain.asset.meta", "guid: ff\n  mainObjectFileID: 15600000\n");
    EXPECT_EQ(defined("Assets/*.asset", "id: '{$file}', where: {$script: Item}")["items"].members().size(),
              4U);
    expectError("Assets/*.asset", "id: '{$file}'", "odd.asset:10:3: error:");
    folder.write("Assets/Terrain.asset.meta", "guid: ff\n");
    expectError("Assets/*.asset", "id: '{$file}', where: {$script: Item}", "Force Text");
}

TEST_F(EngineRows, AnAssetThatIsCutShortIsNeitherSkippedNorReadInPart) {
    folder.write("Assets/Item.cs.meta", "guid: aa\n");
    writeAsset("a", "bb", "  m_Script: {fileID: 1, guid: aa}\n  price: 1\n");
    const std::string start =
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
        "  m_Enabled: 1\n  m_Script: {fileID: 1, guid: aa}";
    const std::string whole = start + "\n  price: 120\n";
    const std::string keys = "id: '{$file}', where: {$script: Item}, fields: {price: '{price}'}";
    for (std::size_t size = 5; size < whole.size(); ++size) {
        // A file that ends with a complete line cannot be told from one that has no more fields.
        if (size != start.size() && size != start.size() + 1) {
            folder.write("Assets/b.asset", whole.substr(0, size));
            expectError("Assets/*.asset", keys, "b.asset:");
        }
    }
    folder.write("Assets/b.asset", whole);
    EXPECT_EQ(defined("Assets/*.asset", keys)["items"]["b"]["price"], yaml("120"));
}

TEST(WorkbookCells, AreWhatASpreadsheetShows) {
    EXPECT_EQ(core::textOfStoredNumber("0.30000000000000004"), "0.3");
    EXPECT_EQ(core::textOfStoredNumber("2.5000000000000001E-2"), "0.025");
    EXPECT_EQ(core::textOfStoredNumber("12345678901234567"), "12345678901234567");
    EXPECT_EQ(core::textOfStoredDate("45294.5", false), "2024-01-03 12:00:00");
    EXPECT_EQ(core::textOfStoredDate("1", true), "1904-01-02");
    EXPECT_EQ(core::textOfStoredString("a_x000D_\nb_x005F_x000D_"), "a\nb_x000D_");
    EXPECT_EQ(core::textOfStoredPercent("7.0000000000000007E-2"), "7%");
    EXPECT_EQ(core::kindOfFormat(164, "[$-409]d\\-mmm"), core::NumberFormat::date);
    EXPECT_EQ(core::kindOfFormat(164, "0.0%"), core::NumberFormat::percent);
    EXPECT_EQ(core::kindOfFormat(164, "\"days \"0"), core::NumberFormat::plain);
    EXPECT_EQ(core::kindOfFormat(164, "General\\ \"gold\""), core::NumberFormat::plain);
}

}  // namespace
}  // namespace satchel::test
