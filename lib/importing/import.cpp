#include "importing/import.hpp"

#include <algorithm>

#include "importing/table_import.hpp"
#include "model/name_quoting.hpp"
#include "sources/data_packs.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

/// The item files of an RPG Maker project or its data folder; else the path itself.
std::vector<std::filesystem::path> filesAt(const std::filesystem::path& path) {
    std::vector<std::filesystem::path> files;
    for (const char* folder : {"", "data", "www/data"}) {
        for (const char* name : {"Items.json", "Weapons.json", "Armors.json"}) {
            std::error_code problem;
            if (std::filesystem::is_regular_file(path / folder / name, problem)) {
                files.push_back(path / folder / name);
            }
        }
    }
    return files.empty() ? std::vector{path} : files;
}

Value heroFor(const Catalog& catalog) {
    Words slots = EquipmentSpec().slotNames;
    const std::size_t usualSlots = slots.size();
    for (const ItemDef& item : catalog.items) {
        if (item.equip &&
            std::ranges::none_of(slots, [&](const std::string& slot) { return item.equip->fits(slot); })) {
            slots.push_back(item.equip->slots.front());
        }
    }
    Value hero = Value::map().add("character", Value::map());
    if (slots.size() > usualSlots) {
        hero.add("equipment", Value::map().add("slots", Value::listOf(slots)));
    }
    if (std::ranges::any_of(catalog.items, [](const ItemDef& item) { return !!item.use; })) {
        hero.add("health", 100);
    }
    if (catalog.hasPrices() ||
        std::ranges::any_of(catalog.recipes, [](const Recipe& recipe) { return recipe.coins > 0; })) {
        hero.add("wallet", Value::map().add("coins", 0));
    }
    return hero;
}

class Importer {
public:
    Importer(std::filesystem::path scene, std::string encoding)
        : scene_(std::move(scene)), encoding_(std::move(encoding)) {}

    void add(const std::filesystem::path& path) {
        const std::filesystem::path folder = std::filesystem::absolute(scene_).parent_path();
        Value file = Value::map().add("file", std::filesystem::relative(path, folder).generic_string());
        if (DataPacks::isPack(path)) {
            packs_.push_back(file.add("format", "minecraft"));
            return;
        }
        if (!encoding_.empty()) {
            file.add("encoding", encoding_);
        }
        Documents documents;
        const SourcePosition naming{documents.registerFile(path)};
        try {
            std::error_code problem;
            if (std::filesystem::is_directory(path, problem)) {
                failAt(naming,
                       "this folder is neither a data pack nor an RPG Maker project; name the files in it");
            }
            for (Sample& sample : samplesOf(
                     documents,
                     readSourceFile(documents, path, encoding_.empty() ? "UTF-8" : encoding_, naming))) {
                const std::string name =
                    sample.at.empty() ? path.stem().string() : sample.at.substr(sample.at.rfind('/') + 1);
                tables_.push_back({TableImport(file, std::move(sample)), plainFormOf(name), {}});
            }
        } catch (const DocumentError& error) {
            documents.rethrow(error);
        }
    }

    ImportedScene finish() {
        std::stable_partition(tables_.begin(), tables_.end(),
                              [](const Table& table) { return !table.import.isOfRecipes(); });
        std::array<std::set<std::string>, 2> ids;
        for (Table& table : tables_) {
            const bool isOfRecipes = table.import.isOfRecipes();
            table.notices = table.import.settle([&](const Value::List& own) {
                return firstFault(isOfRecipes ? sourcesOfItems() : Value::List(), own);
            });
            table.import.keepApartFrom(ids.at(isOfRecipes ? 1 : 0), table.name);
        }
        for (Table& table : tables_) {
            std::ranges::move(table.import.settleCrafting(
                                  [&](const Value::List& own) { return firstFault(sourcesOfItems(), own); }),
                              std::back_inserter(table.notices));
        }
        return written();
    }

private:
    struct Table {
        TableImport import;
        std::string name;
        Words notices;
    };

    Value::List sourcesOfItems() const {
        Value::List sources = packs_;
        for (const Table& table : tables_) {
            std::ranges::copy_if(table.import.isOfRecipes() ? Value::List() : table.import.sources(),
                                 std::back_inserter(sources),
                                 [](const Value& source) { return source["into"].isNull(); });
        }
        return sources;
    }

    std::string firstFault(Value::List sources, const Value::List& more) const {
        sources.insert(sources.end(), more.begin(), more.end());
        SceneLoader loader = makeLoader();
        try {
            loader.buildOrThrow(loader.resolve(Value::map().add("sources", std::move(sources)), scene_));
            return {};
        } catch (const FileError& error) {
            std::string line(splitAt(error.what(), '\n').front());
            constexpr std::string_view severity = " error:";
            return line.erase(std::min(line.find(severity), line.size()), severity.size());
        }
    }

    static Words commentsOn(const Table& table) {
        constexpr std::size_t widest = 100;
        Words comments = table.notices;
        const std::size_t first = comments.size();
        for (const std::string& column : table.import.unusedColumns()) {
            if (comments.size() == first || comments.back().size() + column.size() > widest) {
                comments.push_back("not used: " + inQuotes(column));
            } else {
                comments.back() += ", " + inQuotes(column);
            }
        }
        return comments;
    }

    ImportedScene written() const {
        ImportedScene imported;
        std::vector<CommentedSources> commented;
        if (!packs_.empty()) {
            commented.push_back({packs_, {}});
        }
        for (const Table& table : tables_) {
            commented.push_back({table.import.sources(), commentsOn(table)});
            std::ranges::copy(table.notices, std::back_inserter(imported.notices));
        }
        imported.text = importedSceneText(commented, heroFor(Catalog()), isJsonPath(scene_));
        SceneLoader loader = makeLoader();
        try {
            const Scene scene = loader.buildOrThrow(loader.parse(imported.text, scene_));
            const Catalog& catalog = scene.world.catalog();
            imported.text = importedSceneText(commented, heroFor(catalog), isJsonPath(scene_));
            imported.warnings = loader.documents().describe(scene.warnings, "warning");
            imported.items = catalog.items.size();
            imported.recipes = catalog.recipes.size();
        } catch (const FileError& error) {
            imported.fault = error.what();
        }
        return imported;
    }

    std::filesystem::path scene_;
    std::string encoding_;
    Value::List packs_;
    std::vector<Table> tables_;
};

}  // namespace

ImportedScene importFiles(const std::vector<std::filesystem::path>& paths, const std::filesystem::path& scene,
                          const std::string& encoding) {
    Importer importer(scene, encoding);
    for (const std::filesystem::path& path : paths) {
        for (const std::filesystem::path& file : filesAt(path)) {
            importer.add(file);
        }
    }
    return importer.finish();
}

}  // namespace satchel::core
