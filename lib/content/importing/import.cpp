#include "importing/import.hpp"

#include <algorithm>

#include "importing/rpg_maker.hpp"
#include "importing/table_import.hpp"
#include "scenes/scene.hpp"
#include "sources/data_packs.hpp"
#include "sources/game_file_reader.hpp"
#include "sources/rpg_maker_slots.hpp"

namespace satchel::core {
namespace {

/// The item files, if the path is an RPG Maker project or its data folder. Otherwise only the path itself.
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

/// A player entity that can use the catalog's items. `slots` are the equipment slots that the game is known
/// to have.
Value heroFor(const Catalog& catalog, Words slots) {
    for (const ItemDef& item : catalog.items) {
        if (item.equip &&
            std::ranges::none_of(slots, [&](const std::string& slot) { return item.equip->fits(slot); })) {
            slots.push_back(item.equip->slots.front());
        }
    }
    Value hero = Value::map().add("character", Value::map());
    if (slots != EquipmentSpec().slotNames) {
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
    Importer(const Language& language, std::filesystem::path scene, std::string encoding)
        : language_(language), scene_(std::move(scene)), encoding_(std::move(encoding)) {}

    void add(const std::filesystem::path& path) {
        const std::filesystem::path folder = std::filesystem::absolute(scene_).parent_path();
        Value file = Value::map().add("file", std::filesystem::relative(path, folder).generic_string());
        if (DataPacks::isPack(path)) {
            knownSources_.push_back(file.add("format", "minecraft"));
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
            const SourceFile source =
                readSourceFile(documents, path, encoding_.empty() ? "UTF-8" : encoding_, naming);
            for (Sample& sample : samplesOf(documents, source)) {
                if (isRpgMakerTable(source, sample)) {
                    knownSources_.push_back(file.erase("encoding").add("format", "rpg-maker"));
                    const RpgMakerSlots slots(documents, path.parent_path());
                    slots_ = slots.listed().empty() ? slots_ : slots.listed();
                    continue;
                }
                tables_.emplace_back(file, std::move(sample));
            }
        } catch (const DocumentError& error) {
            documents.rethrow(error);
        }
    }

    ImportedScene finish() {
        std::stable_partition(tables_.begin(), tables_.end(),
                              [](const TableImport& table) { return !table.isOfRecipes(); });
        const auto besideItems = [&](const Value::List& own) { return faultsOf(sourcesOfItems(), own); };
        const auto alone = [&](const Value::List& own) { return faultsOf({}, own); };
        std::set<std::string> itemIds;
        std::set<std::string> recipeIds;
        std::set<std::string> sharedItemIds;
        for (TableImport& table : tables_) {
            if (table.isOfRecipes()) {
                table.settle(besideItems);
                table.keepApartFrom(recipeIds);
            } else {
                table.settle(alone);
                sharedItemIds.merge(table.keepApartFrom(itemIds));
            }
        }
        for (TableImport& table : tables_) {
            table.settleCrafting(besideItems);
            table.doubtUsesOf(sharedItemIds);
            table.doubtBeingItems(itemIds);
        }
        return written();
    }

private:
    Value::List sourcesOfItems() const {
        Value::List sources = knownSources_;
        for (const TableImport& table : tables_) {
            std::ranges::copy_if(table.isOfRecipes() ? Value::List() : table.sources(),
                                 std::back_inserter(sources),
                                 [](const Value& source) { return source["into"].isNull(); });
        }
        return sources;
    }

    std::vector<TrialFault> faultsOf(Value::List sources, const Value::List& more) const {
        sources.insert(sources.end(), more.begin(), more.end());
        const auto withoutSeverity = [](std::string line) {
            constexpr std::string_view severity = " error:";
            return line.erase(std::min(line.find(severity), line.size()), severity.size());
        };
        SceneLoader loader(language_, makeGameFileReader);
        std::vector<TrialFault> faults;
        try {
            const Documents& documents = loader.documents();
            const Scene scene =
                loader.build(loader.resolve(Value::map().add("sources", std::move(sources)), scene_));
            for (const Problem& error : scene.errors) {
                faults.push_back({documents.locate(error.position),
                                  withoutSeverity(documents.describe({error}, "error").front())});
            }
        } catch (const FileError& error) {
            faults.push_back({"", withoutSeverity(error.what())});
        }
        return faults;
    }

    static Words commentsOn(const TableImport& table) {
        constexpr std::size_t widest = 100;
        Words comments = table.notices();
        std::ranges::move(table.doubts(), std::back_inserter(comments));
        const std::size_t first = comments.size();
        for (const std::string& column : table.unusedColumns()) {
            if (comments.size() == first || comments.back().size() + column.size() > widest) {
                comments.push_back("not used: " + column);
            } else {
                comments.back() += ", " + column;
            }
        }
        return comments;
    }

    ImportedScene written() const {
        ImportedScene imported;
        std::vector<CommentedSources> commented;
        if (!knownSources_.empty()) {
            commented.push_back({knownSources_, {}});
        }
        for (const TableImport& table : tables_) {
            commented.push_back({table.sources(), commentsOn(table)});
            std::ranges::copy(table.notices(), std::back_inserter(imported.notices));
            std::ranges::move(table.doubts(), std::back_inserter(imported.doubts));
        }
        imported.text = importedSceneText(commented, heroFor(Catalog(), slots_), isJsonPath(scene_));
        SceneLoader loader(language_, makeGameFileReader);
        try {
            const Scene scene = loader.build(loader.parse(imported.text, scene_));
            const Catalog& catalog = scene.world.catalog();
            imported.text = importedSceneText(commented, heroFor(catalog, slots_), isJsonPath(scene_));
            loader.documents().throwIfAny(scene.errors);
            imported.warnings = loader.documents().describe(scene.warnings, "warning");
            imported.items = catalog.items.size();
            imported.recipes = catalog.recipes.size();
        } catch (const FileError& error) {
            imported.fault = error.what();
        }
        return imported;
    }

    const Language& language_;
    std::filesystem::path scene_;
    std::string encoding_;
    /// The sources that have a `format`, and so need no guessing.
    Value::List knownSources_;
    Words slots_ = EquipmentSpec().slotNames;
    std::vector<TableImport> tables_;
};

}  // namespace

ImportedScene importFiles(const Language& language, const std::vector<std::filesystem::path>& paths,
                          const std::filesystem::path& scene, const std::string& encoding) {
    Importer importer(language, scene, encoding);
    for (const std::filesystem::path& path : paths) {
        for (const std::filesystem::path& file : filesAt(path)) {
            importer.add(file);
        }
    }
    return importer.finish();
}

}  // namespace satchel::core
