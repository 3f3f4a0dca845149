#include "sources/game_file_reader.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "formats/file_patterns.hpp"
#include "games/data_packs.hpp"
#include "games/rpg_maker.hpp"
#include "scenes/includes.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/checks.hpp"
#include "serialization/json.hpp"
#include "sources/item_cells.hpp"
#include "sources/table_source.hpp"

namespace satchel::core {
namespace {

std::vector<SourceSpec> readSpecs(Documents& documents, const Value& sources) {
    const Catalog none;
    Reader reader(none);
    std::vector<SourceSpec> specs;
    for (const Value& written : sources.oneOrMore()) {
        reader.within("sources", [&] {
            SourceSpec& spec = specs.emplace_back();
            readRecord(reader, spec.written = written, spec);
            if (spec.format) {
                rejectKeys(written,
                           {"at", "sheet", "skip", "group", "into", "id", "fields", "values", "scale",
                            "blank", "where", "encoding"},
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

/// The files that a source names. A wildcard passes over the files that no source can be.
std::vector<SourceFile> filesOf(const SourceSpec& spec, const std::filesystem::path& folder) {
    const SourceFile named{tidied(folder / spec.file), spec.encoding, spec.written["file"].position()};
    if (!contains(spec.file, '*')) {
        named.requireReadable();
        return {named};
    }
    std::vector<SourceFile> files;
    for (std::filesystem::path& path : filesMatching(folder, spec.file)) {
        const FileKind kind = kindOfFile(path);
        if (kind != FileKind::unknown && !files.empty() && kind != files.front().kind()) {
            failAt(named.naming, "{} and {} are files of different kinds; give each kind a source of its own",
                   inQuotes(files.front().path.generic_string()), inQuotes(path.generic_string()));
        }
        if (kind != FileKind::unknown) {
            files.push_back({std::move(path), named.encoding, named.naming});
        }
    }
    if (files.empty()) {
        failAt(named.naming, "no file that a source can read matches {}",
               inQuotes(named.path.generic_string()));
    }
    return files;
}

/// Records which parts of its table a source read and which it did not, under names that all the sources of
/// that table share.
void noteCoverage(const TableDefinitions& table, const std::filesystem::path& path, const SourceSpec& spec,
                  SourceDefinitions& definitions) {
    std::error_code problem;
    // The files of each script are a table of their own.
    const std::string prefix = formatted(
        "{}\n{}\n{}\n{}\n", std::filesystem::weakly_canonical(path, problem).generic_string(),
        spec.at.substr(spec.at.starts_with('/') ? 1 : 0), spec.sheet, toJson(spec.where[scriptColumn]));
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
            const std::shared_ptr<const ResolvedCatalog> catalog = resolvedCatalogOf(scene);
            faults.append(catalog->resolved.faults);
            Value resolved = catalog->resolved.keys;
            resolved.add(entitiesKey,
                         catalog->resolver.resolve(scene[entitiesKey], SourceSpec::Target::entities, faults));
            for (const Member& member : resolved.members()) {
                scene.erase(member.key);
            }
            scene = overlay(scene, resolved, sceneShape()).at(scene.position());
        }
        return {std::move(scene), std::move(faults)};
    }

private:
    struct ResolvedCatalog {
        /// The definitions before resolving. The cache compares them by identity, and keeping them
        /// alive stops other values from reusing an identity.
        Value::List unresolved;
        ItemCellResolver resolver;
        SceneDocument resolved;
    };

    SourceDefinitions readFiles(const Value& sources, const std::filesystem::path& folder) {
        SourceDefinitions definitions;
        Value::List layers;
        GameFiles game(documents_);
        RpgMakerProject rpgMaker(game, definitions.faults);
        DataPacks packs(documents_);
        // Data packs share their tags, and so make one layer.
        std::optional<std::size_t> layerOfPacks;
        for (const SourceSpec& spec : readSpecs(documents_, sources)) {
            const std::filesystem::path path = tidied(folder / spec.file);
            const SourcePosition naming = spec.written["file"].position();
            if (spec.format == SourceSpec::Format::minecraft) {
                packs.add(path, naming);
                layerOfPacks = layerOfPacks.value_or(layers.size());
                layers.emplace_back();
                continue;
            }
            const std::vector<SourceFile> files = filesOf(spec, folder);
            if (spec.format == SourceSpec::Format::rpgMaker) {
                for (const SourceFile& file : files) {
                    layers.push_back(rpgMaker.read(file));
                }
                continue;
            }
            TableDefinitions table = readTable(game, spec, files, definitions.faults);
            layers.push_back(Value::map().add(spec.targetName(), std::move(table.definitions)));
            definitions.hasItemCells = definitions.hasItemCells || table.hasItemCells;
            noteCoverage(table, path, spec, definitions);
        }
        if (layerOfPacks) {
            layers[*layerOfPacks] = packs.definitions(definitions.faults);
        }
        layers.push_back(Value::map());
        definitions.keys = overlayAll(layers, sceneShape());
        return definitions;
    }

    /// Scenes that share their catalog get the same values, so that the loader builds that catalog once.
    std::shared_ptr<const ResolvedCatalog> resolvedCatalogOf(const Value& scene) {
        using Target = SourceSpec::Target;
        constexpr std::array targets = {Target::items, Target::recipes, Target::lootTables, Target::sets};
        Value::List unresolved;
        for (const Target target : targets) {
            unresolved.push_back(scene[SourceSpec::nameOf(target)]);
        }
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find_if(catalogs_, [&](const auto& earlier) {
            return std::ranges::equal(earlier->unresolved, unresolved, {}, &Value::identity,
                                      &Value::identity);
        });
        if (found != catalogs_.end()) {
            return *found;
        }
        constexpr std::size_t mostKept = 8;
        catalogs_.resize(std::min(catalogs_.size(), mostKept - 1));
        ResolvedCatalog catalog{std::move(unresolved), {scene["items"], scene["lootTables"]}, {}};
        for (const Target target : targets) {
            const std::string_view key = SourceSpec::nameOf(target);
            catalog.resolved.keys.add(key,
                                      catalog.resolver.resolve(scene[key], target, catalog.resolved.faults));
        }
        return *catalogs_.insert(catalogs_.begin(),
                                 std::make_shared<const ResolvedCatalog>(std::move(catalog)));
    }

    Documents& documents_;
    std::mutex mutex_;
    /// By the scene's folder, and its `sources` as JSON.
    std::map<std::pair<std::filesystem::path, std::string>, SourceDefinitions> definitions_;
    std::vector<std::shared_ptr<const ResolvedCatalog>> catalogs_;
};

}  // namespace

std::unique_ptr<SourceReader> makeGameFileReader(Documents& documents) {
    return std::make_unique<GameFileReader>(documents);
}

}  // namespace satchel::core
