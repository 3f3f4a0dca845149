#include "importing/engine_project.hpp"

#include <algorithm>
#include <map>

#include "formats/file_patterns.hpp"
#include "importing/godot_defaults.hpp"
#include "importing/guess_parts.hpp"
#include "sources/cells.hpp"

namespace satchel::core {
namespace {

/// The files that have one script.
struct ScriptGroup {
    std::vector<std::filesystem::path> files;
    Value::List rows;
    Sample sample;
    TableGuess guess;
    bool isKept = false;
};

bool hasColumnOfItems(const Sample& sample) {
    const ColumnsByRole byRole(sample);
    const auto saysItem = [](const SampleColumn* column) {
        return column != nullptr && !column->holdsReferences && mentionsAnyOf(column->name, "item");
    };
    return byRole.first(ColumnRole::maxStack) != nullptr || byRole.first(ColumnRole::stackable) != nullptr ||
           byRole.first(ColumnRole::sellPrice) != nullptr || saysItem(byRole.first(ColumnRole::name));
}

class ProjectSampler {
public:
    ProjectSampler(GameFiles& game, const EngineProject& project, const std::filesystem::path& sceneFolder)
        : game_(game), project_(project), sceneFolder_(sceneFolder), defaults_(game.engine, project.folder) {}

    ProjectSamples run() {
        readFiles();
        for (auto& [script, group] : groups_) {
            sample(script, group);
        }
        keepNamedItems();
        settleIds();
        for (auto& [script, group] : groups_) {
            if (group.isKept) {
                found_.tables.push_back(group.sample);
            } else if (!addMonsters(group) && !addListsOfRows(group)) {
                found_.unread.push_back(formatted("{} ({})", filesInProse(group.files),
                                                  script.empty() ? "no script" : "script " + script));
            }
        }
        return std::move(found_);
    }

private:
    std::string fromScene(const std::filesystem::path& path) const {
        return std::filesystem::proximate(path.empty() ? "." : path, sceneFolder_).generic_string();
    }

    void readFiles() {
        for (const std::filesystem::path& path : project_.files) {
            try {
                const Value& row = game_.engine.read(path).row;
                ScriptGroup& group = groups_[row[scriptColumn].text()];
                group.files.push_back(path);
                group.rows.push_back(row);
            } catch (const DocumentError& error) {
                found_.doubts.push_back(game_.documents.describe({problemOf(error)}, "error").front());
            }
        }
    }

    /// The pattern covers the whole project, so that it finds files that are added later. If any file cannot
    /// be read, the pattern covers only the group's own folder.
    std::string patternFor(const ScriptGroup& group) const {
        EngineProject own;
        std::ranges::for_each(group.files, [&](const std::filesystem::path& file) { own.add(file); });
        const std::string folder = fromScene(found_.doubts.empty() ? project_.folder : own.folder);
        return project_.files.size() == 1
                   ? fromScene(project_.files.front())
                   : (folder == "." ? "" : folder + '/') + "**/*" + group.files.front().extension().string();
    }

    Sample sampleWithDefaults(const Value::List& rows, const std::string& name) {
        Sample sample = sampleOfRows(rows, &game_.engine);
        sample.name = name;
        std::map<std::string, Value> defaults;
        bool hasScript = kindOfFile(project_.files.front()) == FileKind::unityAsset;
        for (const Value& row : rows) {
            hasScript = defaults_.collect(row, "", defaults) || hasScript;
        }
        Words unknown;
        for (SampleColumn& column : sample.columns) {
            const SampleColumn* parent = sample.find(column.name.substr(0, column.name.rfind('/')));
            const bool hasGaps =
                column.filled < (parent != &column && parent != nullptr ? parent->filled : sample.rows);
            // Godot writes only what differs from the default. So if a flag is always written with one value,
            // its default is the opposite value.
            if (!hasScript && hasGaps && column.cells.size() == 1 &&
                (column.lastCell == "true" || column.lastCell == "false")) {
                defaults.emplace(column.name, column.lastCell == "false");
            } else if (!hasScript && hasGaps && column.holdsOnlyNumbers() &&
                       (roleOfColumn(column.name) || column.isInAList())) {
                unknown.push_back(cite(column.name));
            }
        }
        for (const auto& [path, usual] : defaults) {
            if (usual.text().empty()) {
                const SampleColumn* column = sample.find(path);
                const std::optional<RoleMatch> match = roleOfColumn(path);
                const bool isANumber = match && contains(std::array{ColumnRole::maxStack, ColumnRole::weight,
                                                                    ColumnRole::price, ColumnRole::sellPrice},
                                                         match->role);
                if (usual.isNull() && isANumber && (column == nullptr || column->filled < sample.rows)) {
                    unknown.push_back(cite(path));
                }
                continue;
            }
            auto column = std::ranges::find(sample.columns, path, &SampleColumn::name);
            column = column != sample.columns.end() ? column : sample.columns.insert(column, {path});
            column->defaultCell = usual;
            column->cells.insert(usual.text());
            column->filled = std::max(column->filled, sample.rows);
        }
        if (!unknown.empty()) {
            sample.notices.push_back(
                formatted("cannot read the defaults of {} from the script {}; give them under `values`",
                          listInProse(unknown, "and"), name));
        }
        return sample;
    }

    void sample(const std::string& script, ScriptGroup& group) {
        if (script.empty()) {
            return;
        }
        group.sample = sampleWithDefaults(group.rows, script);
        group.sample.keys.add("file", patternFor(group))
            .add("where", mapOf(scriptColumn, Value::List{script}));
        group.sample.label = formatted("the files with the script {}", script);
        group.guess = guessTable(group.sample);
        const bool isOfItems = isNamedForItems(script) || hasColumnOfItems(group.sample);
        // A book of recipes has only references to them, and is no recipe whose columns are unknown.
        const bool isUnreadRecipe =
            group.guess.isLeftOut && group.files.size() > 1 && !mentionsAnyOf(script, "book list database");
        const bool isOneStack = group.sample.columns.size() <= 4 &&
                                std::ranges::any_of(group.sample.columns, [](const SampleColumn& column) {
                                    return column.holdsReferences &&
                                           contains(std::array{"item", "data"}, plainColumnName(column.name));
                                });
        group.isKept =
            !isOneStack && (group.guess.isOfItems() ? isOfItems : !group.guess.isLeftOut || isUnreadRecipe);
    }

    /// Whatever a recipe, a loot table or a shop refers to is an item.
    void keepNamedItems() {
        std::set<std::string> named;
        for (const auto& [script, group] : groups_) {
            for (const std::string& name : group.isKept ? group.guess.itemColumns : Words()) {
                for (const SampleColumn* column : {group.sample.find(name), group.sample.find(name + "/*")}) {
                    if (column != nullptr && column->holdsReferences) {
                        named.insert(column->cells.begin(), column->cells.end());
                    }
                }
            }
        }
        for (const auto& [script, group] : groups_) {
            for (const Value& row : group.isKept&& group.guess.isOfItems() ? group.rows : Value::List()) {
                named.erase(row[fileColumn].text());
            }
        }
        const auto isNamed = [&](const Value& row) { return named.contains(row[fileColumn].text()); };
        for (auto& [script, group] : groups_) {
            group.isKept = group.isKept || (!script.empty() && group.guess.isOfItems() &&
                                            std::ranges::any_of(group.rows, isNamed));
        }
    }

    /// The id column that these groups share, if each row has an id of its own there. Otherwise `$file`.
    static std::string idColumnOf(const std::vector<ScriptGroup*>& groups) {
        const SampleColumn* first =
            groups.empty() ? nullptr : ColumnsByRole(groups.front()->sample).first(ColumnRole::id);
        std::set<std::string> ids;
        for (const ScriptGroup* group : groups) {
            for (const Value& row : group->rows) {
                const Value& id = first != nullptr ? row[first->name] : row[""];
                if (!id.isScalar() || id.text().empty() || !ids.insert(foldCase(textOfCell(id))).second) {
                    return std::string(fileColumn);
                }
            }
        }
        return first != nullptr ? first->name : std::string(fileColumn);
    }

    void settleIds() {
        std::vector<ScriptGroup*> ofItems;
        std::set<std::string> itemFiles;
        for (auto& [script, group] : groups_) {
            if (group.isKept && group.guess.isOfItems()) {
                ofItems.push_back(&group);
                const std::set<std::string>& files = group.sample.find(fileColumn)->cells;
                itemFiles.insert(files.begin(), files.end());
            }
        }
        const std::string itemId = idColumnOf(ofItems);
        for (auto& [script, group] : groups_) {
            // Other rows refer to a loot table by its file.
            group.sample.idColumn = group.guess.isOfItems()     ? itemId
                                    : group.guess.isOfRecipes() ? idColumnOf({&group})
                                                                : std::string(fileColumn);
            for (SampleColumn& column : group.sample.columns) {
                const bool refersToItems =
                    column.holdsReferences && std::ranges::includes(itemFiles, column.cells);
                const bool isAStack =
                    contains(group.guess.itemColumns, column.name) ||
                    (column.name.ends_with("/*") &&
                     contains(group.guess.itemColumns, column.name.substr(0, column.name.size() - 2)));
                column.idKey = refersToItems && isAStack && itemId != fileColumn ? itemId : "";
            }
        }
    }

    bool refersToLootTables(const SampleColumn& column) const {
        return column.holdsReferences && !column.isInAList() &&
               std::ranges::any_of(groups_, [&](const auto& entry) {
                   const ScriptGroup& tables = entry.second;
                   return tables.isKept && tables.guess.into == SourceSpec::Target::lootTables &&
                          std::ranges::includes(tables.sample.find(fileColumn)->cells, column.cells);
               });
    }

    /// Rows that have health, and that refer to a loot table, are monsters. Returns whether these rows are.
    bool addMonsters(const ScriptGroup& group) {
        const Sample& sample = group.sample;
        const SampleColumn* health = ColumnsByRole(sample).first(ColumnRole::health);
        const auto drops = std::ranges::find_if(
            sample.columns, [&](const SampleColumn& column) { return refersToLootTables(column); });
        if (health == nullptr || !health->holdsOnlyNumbers() || drops == sample.columns.end()) {
            return false;
        }
        Value source = Value(sample.keys)
                           .add("into", "entities")
                           .add("id", formatted("{{{}}}", fileColumn))
                           .add("fields", mapOf("health", holeFor(*health)).add("drops", holeFor(*drops)));
        if (!health->defaultCell.isNull()) {
            source.add("values", mapOf(health->name, mapOf("", health->defaultCell)));
        }
        found_.monsters.push_back(std::move(source));
        return true;
    }

    /// A project may keep all its items, or all its recipes, in a list of one file. Returns whether it does.
    bool addListsOfRows(const ScriptGroup& group) {
        const std::size_t before = found_.tables.size();
        for (std::size_t index = 0;
             index < group.rows.size() && found_.tables.size() - before < limits::importedTables; ++index) {
            for (const Member& list : group.rows[index].members()) {
                const Value::List& rows = list.value.elements();
                if (rows.empty() || !std::ranges::all_of(rows, &Value::isMap)) {
                    continue;
                }
                const bool isNamed =
                    isNamedForRecipes(list.key) || isNamedForLoot(list.key) || isNamedForShops(list.key);
                Sample sample = sampleWithDefaults(
                    rows, isNamed ? list.key : rows.front()[scriptColumn].text() + ' ' + list.key);
                const TableGuess guess = guessTable(sample);
                const bool hasId = ColumnsByRole(sample).first(ColumnRole::id) != nullptr ||
                                   ColumnsByRole(sample).first(ColumnRole::name) != nullptr;
                const bool isOfItems =
                    hasId && !sample.find("item") &&
                    (hasColumnOfItems(sample) || (isNamedForItems(list.key) && guess.hasFieldOfItems));
                if (guess.isOfItems() ? isOfItems : !guess.isLeftOut) {
                    sample.keys.add("file", fromScene(group.files[index])).add("at", '/' + list.key);
                    sample.label = formatted("{} at {}", sample.keys["file"].text(), cite('/' + list.key));
                    found_.tables.push_back(std::move(sample));
                }
            }
        }
        return found_.tables.size() > before;
    }

    GameFiles& game_;
    const EngineProject& project_;
    const std::filesystem::path& sceneFolder_;
    GodotDefaults defaults_;
    std::map<std::string, ScriptGroup> groups_;
    ProjectSamples found_;
};

}  // namespace

std::string filesInProse(const std::vector<std::filesystem::path>& files) {
    return files.size() == 1 ? files.front().generic_string()
                             : formatted("{} and {} more", files.front().generic_string(), files.size() - 1);
}

EngineProject EngineProject::in(const std::filesystem::path& folder) {
    std::error_code problem;
    // Beside `Assets`, a project of Unity has its settings and its cache.
    const std::filesystem::path assets =
        std::filesystem::is_directory(folder / "Assets", problem) ? folder / "Assets" : folder;
    EngineProject godot{folder, filesMatching(folder, "**/*.tres")};
    return godot.files.empty() ? EngineProject{assets, filesMatching(assets, "**/*.asset")} : godot;
}

void EngineProject::add(const std::filesystem::path& file) {
    const std::filesystem::path own = std::filesystem::proximate(file).parent_path();
    std::filesystem::path shared;
    const auto end = std::mismatch(own.begin(), own.end(), folder.begin(), folder.end()).first;
    std::for_each(own.begin(), end, [&](const std::filesystem::path& part) { shared /= part; });
    folder = files.empty() ? own : shared;
    files.push_back(file);
}

ProjectSamples samplesOfProject(GameFiles& game, const EngineProject& project,
                                const std::filesystem::path& sceneFolder) {
    return project.files.empty() ? ProjectSamples() : ProjectSampler(game, project, sceneFolder).run();
}

}  // namespace satchel::core
