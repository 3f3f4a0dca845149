#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"
#include "support/scratch_folder.hpp"

namespace satchel::test {
namespace {

/// As one spreadsheet program or another would save it.
std::string sheetOf(const Value& items, const core::Words& keys, std::uint64_t seed) {
    const std::string separator(1, ",;\t"[seed % 3]);
    const std::string lineEnd = (seed % 5 == 0 ? separator : "") + (seed % 2 == 0 ? "\r\n" : "\n");
    std::string sheet = seed % 4 == 0 ? "\xEF\xBB\xBFItems" + lineEnd + lineEnd : "";
    sheet += "ID" + separator + core::joinWith(keys, separator) + lineEnd;
    for (const core::Member& item : items.members()) {
        sheet += item.key;
        for (const std::string& key : keys) {
            const Value& value = item.value[key];
            std::string cell = value.text();
            std::replace(cell.begin(), cell.end(), '.', value.isNumber() && separator == ";" ? ',' : '.');
            for (const Value& element : value.elements()) {
                cell += element.text() + ",\n";
            }
            sheet.append(separator).append("\"").append(cell).append("\"");
        }
        sheet += lineEnd;
    }
    return sheet;
}

TEST(GeneratedSheets, DefineWhatTheSceneDid) {
    const core::Words keys = {"displayName", "maxStack", "weight", "price", "tags", "quest", "width"};
    const ScratchFolder folder;
    for (const std::uint64_t seed : seeds(12)) {
        const Value scene = generateScene({seed});
        Value rest;
        Value fields;
        for (core::Member item : scene["items"].members()) {
            for (const std::string& key : keys) {
                item.value.erase(key);
                fields.set(key, '{' + key + '}');
            }
            rest.addMember(item);
        }
        const Value source = Value::map()
                                 .add("file", folder.write("items.csv", sheetOf(scene["items"], keys, seed)))
                                 .add("id", "{id}")
                                 .add("fields", fields);
        EXPECT_EQ(Game(core::toJson(Value(scene).set("items", rest).add("sources", source))).snapshot(),
                  Game(core::toJson(scene)).snapshot())
            << "seed " << seed;
    }
}

}  // namespace
}  // namespace satchel::test
