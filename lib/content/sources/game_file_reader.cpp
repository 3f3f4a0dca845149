#include "sources/game_file_reader.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "scenes/includes.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/checks.hpp"
#include "serialization/json.hpp"
#include "sources/data_packs.hpp"
#include "sources/item_cells.hpp"
#include "sources/rpg_maker_items.hpp"
#include "sources/table_source.hpp"

namespace satchel::core {
namespace {

std::vector<SourceSpec> readSpecs(Documents& documents, const Value& sources) {
    const Catalog none;
    Reader reader(none);
    std::vector<SourceSpec> specs;
    for (const Value& written : sources.isList() ? sources.elements() : Value::List{sources}) {
        reader.within("sources", [&] {
            SourceSpec& spec = specs.emplace_back();
            readRecord(reader, spec.written = written, spec);
            if (spec.format) {
                rejectKeys(written, {"at", "into", "id", "fields", "values", "blank", "where", "encoding"},
                           spec.format == SourceSpec::Format::minecraft
                               ? "does not apply to a data pack"
                               : "does not apply to a file of RPG Maker");
            }
            if (spec.file.find('\0') != std::string::npos) {
                rejectKind(written["file"], "a file's name");
            }
        });
    }
    documents.throwIfAny(reader.errors);
    return specs;
}

/// Records which parts of its table a source read and which it did not, under names that all the sources of
/// that table share.
void noteCoverage(const TableDefinitions& table, const std::filesystem::path& path, const std::string& at,
                  SourceDefinitions& definitions) {
    std::error_code problem;
    const std::string prefix =
        formatted("{}\n{}\n", std::filesystem::weakly_canonical(path, problem).string(),
                  at.substr(at.starts_with('/') ? 1 : 0));
    for (const std::string& part : table.partsRead) {
        definitions.partsRead.insert(prefix + part);
    }
    for (const auto& [part, error] : table.unread) {
        definitions.partsUnread.push_back({prefix + part, error});
    }
}

/// The faults of all the sources, with an error for each part of a table that none of them read.
SourceFaults faultsOfAll(std::span<const SourceDefinitions* const> sources) {
    SourceFaults faults;
    std::set<std::string_view> partsRead;
    for (const SourceDefinitions* definitions : sources) {
        faults.append(definitions->faults);
        partsRead.insert(definitions->partsRead.begin(), definitions->partsRead.end());
    }
    for (const SourceDefinitions* definitions : sources) {
        for (const UnreadPart& unread : definitions->partsUnread) {
            if (!partsRead.contains(unread.part)) {
                faults.errors.push_back(unread.problem);
            }
        }
    }
    return faults;
}

class GameFileReader final : public SourceReader {
public:
    explicit GameFileReader(Documents& documents) : documents_(documents) {}

    const SourceDefinitions& read(const Value& sources, const std::filesystem::path& scene) override {
        std::error_code problem;
        const std::pair key(
            std::filesystem::weakly_canonical(std::filesystem::absolute(scene).parent_path(), problem),
            toJson(sources));
        const std::scoped_lock lock(mutex_);
        auto found = definitions_.find(key);
        if (found == definitions_.end()) {
            found = definitions_.emplace(key, readFiles(sources, scene.parent_path())).first;
        }
        return found->second;
    }

    SceneDocument finish(Value scene, std::span<const SourceDefinitions* const> sources) override {
        SourceFaults faults = faultsOfAll(sources);
        if (std::ranges::any_of(sources, &SourceDefinitions::hasItemCells)) {
            const SceneDocument resolved = withItemCellsResolved({scene["items"], scene["recipes"]});
            faults.append(resolved.faults);
            scene = overlay(scene.erase("items").erase("recipes"), resolved.keys, sceneShape())
                        .at(scene.position());
        }
        return {std::move(scene), std::move(faults)};
    }

private:
    struct ResolvedCatalog {
        /// The items and recipes before resolving. The cache compares them by identity, and keeping them
        /// alive stops other values from reusing an identity.
        Value::List unresolved;
        SceneDocument resolved;
    };

    SourceDefinitions readFiles(const Value& sources, const std::filesystem::path& folder) {
        SourceDefinitions definitions;
        Value::List layers;
        DataPacks packs(documents_);
        // Data packs share their tags, and so make one layer.
        std::optional<std::size_t> layerOfPacks;
        for (const SourceSpec& spec : readSpecs(documents_, sources)) {
            const std::filesystem::path path = tidied(folder / spec.file);
            const SourcePosition naming = spec.written["file"].position();
            Value& layer = layers.emplace_back();
            if (spec.format == SourceSpec::Format::minecraft) {
                packs.add(path, naming);
                layerOfPacks = layerOfPacks.value_or(layers.size() - 1);
                continue;
            }
            const SourceFile file = readSourceFile(documents_, path, spec.encoding, naming);
            if (spec.format == SourceSpec::Format::rpgMaker) {
                layer.add("items", readRpgMakerItems(documents_, file, definitions.faults));
                continue;
            }
            TableDefinitions table = readTable(documents_, spec, file, definitions.faults);
            layer.add(spec.targetName(), std::move(table.definitions));
            definitions.hasItemCells = definitions.hasItemCells || table.hasItemCells;
            noteCoverage(table, path, spec.at, definitions);
        }
        if (layerOfPacks) {
            layers[*layerOfPacks] = packs.definitions(definitions.faults);
        }
        layers.push_back(Value::map());
        definitions.keys = overlayAll(layers, sceneShape());
        return definitions;
    }

    /// Scenes that share their catalog get the same values, so that the loader builds that catalog once.
    SceneDocument withItemCellsResolved(const Value::List& itemsAndRecipes) {
        const std::scoped_lock lock(mutex_);
        auto found = std::ranges::find_if(catalogs_, [&](const ResolvedCatalog& earlier) {
            return std::ranges::equal(earlier.unresolved, itemsAndRecipes, {}, &Value::identity,
                                      &Value::identity);
        });
        if (found == catalogs_.end()) {
            constexpr std::size_t mostKept = 8;
            catalogs_.resize(std::min(catalogs_.size(), mostKept - 1));
            SceneDocument resolved;
            auto [items, recipes] =
                resolveItemCells(itemsAndRecipes.front(), itemsAndRecipes.back(), resolved.faults);
            resolved.keys.add("items", std::move(items)).add("recipes", std::move(recipes));
            found = catalogs_.insert(catalogs_.begin(), {itemsAndRecipes, std::move(resolved)});
        }
        return found->resolved;
    }

    Documents& documents_;
    std::mutex mutex_;
    /// By the scene's folder, and its `sources` as JSON.
    std::map<std::pair<std::filesystem::path, std::string>, SourceDefinitions> definitions_;
    std::vector<ResolvedCatalog> catalogs_;
};

}  // namespace

std::unique_ptr<SourceReader> makeGameFileReader(Documents& documents) {
    return std::make_unique<GameFileReader>(documents);
}

}  // namespace satchel::core
