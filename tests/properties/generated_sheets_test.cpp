#include <gtest/gtest.h>

#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/dice.hpp"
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

/// A file whose key `in` lists the inputs, for Godot, for Unity or as JSON.
std::string fileOfInputs(const Value& inputs, const std::string& extension) {
    const std::string list = core::toJson(inputs) + '\n';
    return extension == ".tres"    ? "[gd_resource]\n[resource]\nin = " + list
           : extension == ".asset" ? "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n  in: " + list
                                   : "{\"in\": " + list + '}';
}

TEST(GeneratedSheets, AFileForEachRecipeDefinesWhatTheSceneDid) {
    for (const std::uint64_t seed : seeds(12)) {
        const ScratchFolder folder;
        const std::string extension = std::array{".tres", ".asset", ".json"}.at(seed % 3);
        const Value scene = generateScene({seed});
        const Value whole = core::parseJson(Game(core::toJson(scene)).snapshot());
        Value rest;
        for (core::Member recipe : whole["recipes"].members()) {
            folder.write(recipe.key + extension, fileOfInputs(recipe.value["inputs"], extension));
            rest.add(recipe.key, recipe.value.erase("inputs"));
        }
        const Value source = yaml("{into: recipes, id: '{$file}', fields: {inputs: ['{in/*}']}}")
                                 .add("file", folder.pathOf('*' + extension));
        Game game(core::toJson(Value(scene).set("recipes", rest).add("sources", source)));
        EXPECT_EQ(core::parseJson(game.snapshot())["recipes"], whole["recipes"]) << "seed " << seed;
    }
}

/// A row with the columns ID, Name, Kind and Price, and what must become of it.
struct PlannedRow {
    enum class Fate : std::uint8_t { read, skipped, reported };

    Words cells;
    Fate fate = Fate::read;
};

PlannedRow planRow(Dice& dice, const std::string& id) {
    using enum PlannedRow::Fate;
    Words cells = {id, dice.pick({"Axe", "Axe, long", "A|B;C", "6\" nail", "#1 fan"}),
                   dice.pick({"tool", "ore"}), std::to_string(dice.between(0, 999))};
    const auto with = [&](int column, const std::string& text) {
        cells[static_cast<std::size_t>(column)] = text;
        return cells;
    };
    switch (dice.between(0, 11)) {
        case 0:
            return {with(0, dice.pick({"", " ", "# " + id, "// " + id})), reported};
        case 1: {
            const int column = dice.between(0, 3);
            return {with(column, dice.pick({"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "Err:508"})), reported};
        }
        case 2:
            return {with(3, dice.pick({"10g", "2.5", "-3", "lots"})), reported};
        case 3:
            return {{dice.pick({"-----", "# === FOOD ===", "```", "// later", ""}), "", "", ""}, skipped};
        case 4:
            return {{"", "A heading", "", ""}, skipped};
        case 5:
            return {dice.oneIn(2) ? with(2, "cut") : with(0, "TODO"), skipped};
        default:
            return {cells, read};
    }
}

/// Row N, from 0, is on line N + 2. JSON has no separator.
std::string fileOf(const std::vector<PlannedRow>& rows, const std::string& separator) {
    const Words names = {"ID", "Name", "Kind", "Price"};
    Words lines = {separator.empty() ? "[null" : core::joinWith(names, separator)};
    for (const PlannedRow& row : rows) {
        Value record = Value::map();
        Words quoted;
        for (std::size_t column = 0; column < names.size(); ++column) {
            record.add(names[column], row.cells[column]);
            std::string& cell = quoted.emplace_back("\"");
            for (const char letter : row.cells[column]) {
                cell.append(letter == '"' ? 2 : 1, letter);
            }
            cell += '"';
        }
        lines.push_back(separator.empty() ? ',' + core::toJson(record) : core::joinWith(quoted, separator));
    }
    return core::joinWith(lines, "\n") + (separator.empty() ? "]" : "");
}

TEST(GeneratedSheets, EachRowIsReadOrSkippedOnPurposeOrReported) {
    using enum PlannedRow::Fate;
    const ScratchFolder folder;
    for (const std::uint64_t seed : seeds(40)) {
        Dice dice(seed);
        const std::string separator = dice.pick({",", ";", "\t", "|", ""});
        const std::string name = separator.empty() ? "items.json" : "items.csv";
        std::vector<PlannedRow> rows = {{{"first", "First", "ore", "1"}}};
        while (rows.size() < 16) {
            rows.push_back(planRow(dice, "item" + std::to_string(rows.size())));
        }
        const auto scene = [&] {
            return "sources: {file: " + folder.write(name, fileOf(rows, separator)) +
                   ", id: '{ID}', blank: TODO, where: {Kind: [tool, ore, '']},"
                   " fields: {name: '{Name}', tags: '{Kind}', price: '{Price}'}}";
        };
        const bool hasFault = std::ranges::count(rows, reported, &PlannedRow::fate) > 0;
        const std::string errors = hasFault ? loadError(scene()) : "";
        Value wanted;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto& [cells, fate] = rows[index];
            const bool isNamed =
                errors.find(name + ':' + std::to_string(index + 2) + ':') != std::string::npos;
            EXPECT_EQ(isNamed, fate == reported) << "seed " << seed << ", row " << index << '\n' << errors;
            if (fate == read) {
                wanted.add(cells[0], Value::map()
                                         .add("displayName", cells[1])
                                         .add("price", std::stoi(cells[3]))
                                         .add("tags", Value::List{cells[2]}));
            }
        }
        std::erase_if(rows, [](const PlannedRow& row) { return row.fate == reported; });
        EXPECT_EQ(core::parseJson(Game(scene()).snapshot())["items"], wanted) << "seed " << seed;
    }
}

}  // namespace
}  // namespace satchel::test
