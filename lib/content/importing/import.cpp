#include "importing/import.hpp"

#include <algorithm>

#include "formats/file_patterns.hpp"
#include "games/rpg_maker_slots.hpp"
#include "importing/column_roles.hpp"
#include "importing/engine_project.hpp"
#include "importing/rpg_maker.hpp"
#include "importing/table_import.hpp"
#include "scenes/scene.hpp"
#include "sources/game_file_reader.hpp"

namespace satchel::core {
namespace {

/// Many games have a folder called `data`, so that alone is not enough.
bool looksLikeAPack(const std::filesystem::path& folder) {
    return std::ranges::any_of(std::array{"pack.mcmeta", "data/*/recipe*/**", "data/*/tags/**"},
                               [&](const char* pattern) { return !filesMatching(folder, pattern).empty(); });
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
        : language_(language),
          scene_(std::move(scene)),
          folder_(std::filesystem::absolute(scene_).parent_path()),
          encoding_(std::move(encoding)) {}

    void add(const std::filesystem::path& path) {
        try {
            std::error_code problem;
            std::filesystem::is_directory(path, problem) ? addFolder(path) : addFile(path);
        } catch (const DocumentError& error) {
            documents_.rethrow(error);
        }
    }

    ImportedScene finish() {
        for (const auto& [kind, project] : namedEngineFiles_) {
            addProject(project);
        }
        if (tables_.empty() && knownSources_.empty()) {
            throw FileError(!doubts_.empty() ? joinWith(doubts_, "\n")
                                             : formatted("error: no file looks like items, recipes, loot or "
                                                         "a shop; write a source for one of these: {}",
                                                         joinWith(unread_, "; ")));
        }
        std::ranges::stable_sort(tables_, {}, &TableImport::into);
        const auto besideItems = [&](const Value::List& own) { return faultsOf(sourcesOfItems(), own); };
        const auto alone = [&](const Value::List& own) { return faultsOf({}, own); };
        std::map<SourceSpec::Target, std::set<std::string>> ids;
        std::set<std::string> sharedItemIds;
        for (TableImport& table : tables_) {
            table.isOfItems() ? table.settle(alone) : table.settle(besideItems);
            std::set<std::string> shared = table.keepApartFrom(ids[table.into()]);
            if (table.isOfItems()) {
                sharedItemIds.merge(shared);
            }
        }
        for (TableImport& table : tables_) {
            table.settleCrafting(besideItems);
            table.doubtUsesOf(sharedItemIds);
            table.doubtBeingItems(ids[SourceSpec::Target::items]);
        }
        return written();
    }

private:
    Value keysFor(const std::filesystem::path& path) const {
        return Value::map().add("file", std::filesystem::proximate(path, folder_).generic_string());
    }

    SourceFile sourceFileAt(const std::filesystem::path& path) {
        return {path, encoding_.empty() ? "UTF-8" : encoding_, {documents_.registerFile(path)}};
    }

    /// Any game may have an `Items.json`, so the name alone does not show that a folder is RPG Maker's.
    bool hasRpgMakerTable(const std::vector<std::filesystem::path>& paths) {
        return std::ranges::any_of(paths, [&](const std::filesystem::path& path) {
            const SourceFile file = sourceFileAt(path);
            return isNamedForItems(path.stem().string()) &&
                   std::ranges::any_of(samplesOf(game_, file, keysFor(path)),
                                       [&](const Sample& sample) { return isRpgMakerTable(file, sample); });
        });
    }

    void addFile(const std::filesystem::path& path) {
        const SourceFile file = sourceFileAt(path);
        file.requireReadable();
        if (isEngineFile(file.kind())) {
            return namedEngineFiles_[file.kind()].add(path);
        }
        const Value keys = keysFor(path).addUnlessEmpty("encoding", encoding_.empty() ? Value() : encoding_);
        for (Sample& sample : samplesOf(game_, file, keys)) {
            if (isRpgMakerTable(file, sample)) {
                knownSources_.push_back(keysFor(path).add("format", "rpg-maker"));
                const RpgMakerSlots slots(documents_, path.parent_path());
                slots_ = slots.listed().empty() ? slots_ : slots.listed();
            } else {
                tables_.emplace_back(std::move(sample));
            }
        }
    }

    void addFolder(const std::filesystem::path& folder) {
        const EngineProject project = EngineProject::in(folder);
        std::error_code problem;
        const bool isProject = !project.files.empty() || project.folder != folder ||
                               std::filesystem::exists(folder / "project.godot", problem);
        if (isProject) {
            addProject(project);
            addTablesIn(project.folder);
        } else if (const std::vector<std::filesystem::path> files = rpgMakerFilesIn(folder);
                   hasRpgMakerTable(files)) {
            for (const std::filesystem::path& file : files) {
                isNamedForItems(file.stem().string())
                    ? addFile(file)
                    : knownSources_.push_back(keysFor(file).add("format", "rpg-maker"));
            }
        } else if (looksLikeAPack(folder)) {
            knownSources_.push_back(keysFor(folder).add("format", "minecraft"));
        } else {
            const std::size_t before = tables_.size();
            addTablesIn(folder);
            if (tables_.size() == before) {
                failAt({documents_.registerFile(folder)},
                       "this folder is neither a data pack nor a project of Godot, Unity or RPG Maker; name "
                       "the files in it");
            }
        }
    }

    void addProject(const EngineProject& project) {
        ProjectSamples found = samplesOfProject(game_, project, folder_);
        for (Sample& sample : found.tables) {
            tables_.emplace_back(std::move(sample));
        }
        std::ranges::move(found.monsters, std::back_inserter(monsters_));
        std::ranges::move(found.unread, std::back_inserter(unread_));
        std::ranges::move(found.doubts, std::back_inserter(doubts_));
    }

    /// Adds a project's sheets and files of JSON whose names say that they have content.
    void addTablesIn(const std::filesystem::path& folder) {
        std::vector<std::filesystem::path> others;
        for (const char* pattern : {"**/*.csv", "**/*.tsv", "**/*.xlsx", "**/*.json"}) {
            for (const std::filesystem::path& path : filesMatching(folder, pattern)) {
                const std::string name = path.stem().string();
                const bool isNamed =
                    (isNamedForItems(name) || mentionsAnyOf(name, "itemd itemt iteml") ||
                     isNamedForRecipes(name) || isNamedForLoot(name) || isNamedForShops(name)) &&
                    !mentionsAnyOf(path.lexically_relative(folder).generic_string(),
                                   "transl locali lang i18n addons plugins save");
                try {
                    isNamed ? addFile(path) : others.push_back(path);
                } catch (const DocumentError& error) {
                    // An error without a line is damage. One at the very start says that the file has no
                    // rows.
                    const SourcePosition place = error.position();
                    if (place.line == 1 && place.column == 1) {
                        unread_.push_back(formatted("{} ({})", path.generic_string(), error.what()));
                    } else {
                        doubts_.push_back(formatted("{}: {}", documents_.locate(place), error.what()));
                    }
                }
            }
        }
        if (!others.empty()) {
            unread_.push_back(filesInProse(others) +
                              " (a sheet or JSON is read only if its name tells of content, or you name it)");
        }
    }

    Value::List sourcesOfItems() const {
        Value::List sources = knownSources_;
        for (const TableImport& table : tables_) {
            std::ranges::copy_if(table.isOfItems() ? table.sources() : Value::List(),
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
        imported.unread = unread_;
        imported.doubts = doubts_;
        std::vector<CommentedSources> commented;
        if (!knownSources_.empty()) {
            commented.push_back({knownSources_, {}});
        }
        for (const TableImport& table : tables_) {
            commented.push_back({table.sources(), commentsOn(table)});
            std::ranges::copy(table.notices(), std::back_inserter(imported.notices));
            std::ranges::move(table.doubts(), std::back_inserter(imported.doubts));
        }
        if (!monsters_.empty()) {
            commented.push_back({monsters_, {}});
        }
        if (std::ranges::any_of(tables_,
                                [](const TableImport& table) { return !table.unusedColumns().empty(); })) {
            imported.notices.emplace_back(
                "some columns are not used, and the scene lists them; map those that your checks need");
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
            imported.lootTables = static_cast<std::size_t>(
                std::ranges::count(catalog.lootTables, false, &LootTable::isOfARecipe));
            imported.shops = static_cast<std::size_t>(std::ranges::count_if(
                scene.world.entitiesById(), [&](EntityId id) { return !!scene.world[id].traits().shop; }));
        } catch (const FileError& error) {
            imported.fault = error.what();
        }
        return imported;
    }

    const Language& language_;
    std::filesystem::path scene_;
    std::filesystem::path folder_;
    std::string encoding_;
    Documents documents_;
    GameFiles game_{documents_};
    /// The files of Godot and of Unity that were named one by one.
    std::map<FileKind, EngineProject> namedEngineFiles_;
    Words unread_;
    Words doubts_;
    /// The sources that have a `format`, and so need no guessing.
    Value::List knownSources_;
    Value::List monsters_;
    Words slots_ = EquipmentSpec().slotNames;
    std::vector<TableImport> tables_;
};

}  // namespace

ImportedScene importFiles(const Language& language, const std::vector<std::filesystem::path>& paths,
                          const std::filesystem::path& scene, const std::string& encoding) {
    Importer importer(language, scene, encoding);
    for (const std::filesystem::path& path : paths) {
        importer.add(path);
    }
    return importer.finish();
}

}  // namespace satchel::core
