#include "scenes/sources.hpp"

#include <algorithm>
#include "scenes/scene_shape.hpp"
#include "schema/checks.hpp"
#include "serialization/json.hpp"
#include "sources/data_packs.hpp"
#include "sources/item_cells.hpp"
#include "sources/rpg_maker_items.hpp"
#include "sources/table_source.hpp"

namespace satchel::core {

namespace {

// These travel with the definitions, through includes, under keys that no file has.
constexpr std::string_view itemCellsKey = "\1has item cells";
constexpr std::string_view sourceErrorsKey = "\1errors";
constexpr std::string_view sourceWarningsKey = "\1warnings";
constexpr std::string_view partsReadKey = "\1parts read";
constexpr std::string_view partsUnreadKey = "\1parts unread";

std::string keyOfProblem(const Problem& problem) {
    const auto& [file, line, column] = problem.position;
    return formatted("{}:{}:{}:{}", file, line, column, problem.message);
}

/// As maps, which merge where lists would replace each other.
Value asSceneKeys(const SourceFaults& faults) {
    Value keys = Value::map();
    for (const auto& [key, problems] :
         {std::pair(sourceErrorsKey, &faults.errors), std::pair(sourceWarningsKey, &faults.warnings)}) {
        Value messages;
        for (const Problem& problem : *problems) {
            messages.add(keyOfProblem(problem), Value(problem.message).at(problem.position));
        }
        keys.addUnlessEmpty(key, std::move(messages));
    }
    return keys;
}

/// What a source read of its table and what it did not, under names that all sources of that table share.
Value coverageKeys(const TableDefinitions& table, const std::filesystem::path& path, const std::string& at) {
    std::error_code problem;
    const std::string prefix =
        formatted("{}\n{}\n", std::filesystem::weakly_canonical(path, problem).string(),
                  at.substr(at.starts_with('/') ? 1 : 0));
    Value read;
    for (const std::string& part : table.partsRead) {
        read.add(prefix + part, true);
    }
    Value unread;
    for (const auto& [part, error] : table.unread) {
        unread.add(keyOfProblem(error), Value::List{prefix + part, Value(error.message).at(error.position)});
    }
    return Value::map()
        .addUnlessEmpty(partsReadKey, std::move(read))
        .addUnlessEmpty(partsUnreadKey, std::move(unread));
}

/// Makes an error of each part of a table that none of the scene's sources read.
Value withUnreadPartsAsErrors(Value scene) {
    if (scene.find(partsReadKey) == nullptr) {
        return scene;
    }
    const Words names = scene[partsReadKey].keys();
    const std::set<std::string> read(names.begin(), names.end());
    SourceFaults faults;
    for (const Member& unread : scene[partsUnreadKey].members()) {
        if (const Value& message = unread.value.elements().back();
            !read.contains(unread.value.elements().front().text())) {
            faults.errors.push_back({message.position(), message.text()});
        }
    }
    scene.erase(partsReadKey).erase(partsUnreadKey);
    return faults.errors.empty() ? scene
                                 : overlay(scene, asSceneKeys(faults), sceneShape()).at(scene.position());
}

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

}  // namespace

std::filesystem::path tidied(const std::filesystem::path& path) {
    std::error_code eitherIsMissing;
    const std::filesystem::path normal = path.lexically_normal();
    return normal == path || std::filesystem::equivalent(normal, path, eitherIsMissing) ? normal : path;
}

Value Sources::read(const Value& sources, const std::filesystem::path& folder) {
    SourceFaults faults;
    Value::List layers;
    DataPacks packs(documents_);
    // They share their tags, and so make one layer.
    std::optional<std::size_t> layerOfPacks;
    for (const SourceSpec& spec : readSpecs(documents_, sources)) {
        const std::filesystem::path path = tidied(folder / spec.file);
        const SourcePosition naming = spec.written["file"].position();
        Value& layer = layers.emplace_back();
        if (spec.format == SourceSpec::Format::rpgMaker) {
            layer.add("items",
                      readRpgMakerItems(documents_, readSourceFile(documents_, path, spec.encoding, naming),
                                        faults));
            continue;
        }
        if (spec.format == SourceSpec::Format::minecraft) {
            packs.add(path, naming);
            layerOfPacks = layerOfPacks.value_or(layers.size() - 1);
            continue;
        }
        TableDefinitions table =
            readTable(documents_, spec, readSourceFile(documents_, path, spec.encoding, naming), faults);
        layer.add(spec.targetName(), std::move(table.definitions))
            .addUnlessEmpty(itemCellsKey, table.hasItemCells ? Value(true) : Value())
            .addAll(coverageKeys(table, path, spec.at));
    }
    if (layerOfPacks) {
        layers[*layerOfPacks] = packs.definitions(faults);
    }
    layers.push_back(asSceneKeys(faults));
    return overlayAll(layers, sceneShape());
}

Value Sources::expand(Value scene, const std::filesystem::path& path) {
    const Value sources = scene["sources"];
    if (sources.isNull()) {
        return scene;
    }
    std::error_code problem;
    const std::pair key(
        std::filesystem::weakly_canonical(std::filesystem::absolute(path).parent_path(), problem),
        toJson(sources));
    const std::scoped_lock lock(mutex_);
    auto found = expanded_.find(key);
    if (found == expanded_.end()) {
        found = expanded_.emplace(key, read(sources, path.parent_path())).first;
    }
    return overlay(found->second, scene.erase("sources"), sceneShape()).at(scene.position());
}

Value Sources::finish(Value scene) {
    scene = withUnreadPartsAsErrors(std::move(scene));
    if (scene.find(itemCellsKey) == nullptr) {
        return scene;
    }
    const Value::List inputs = {scene["items"], scene["recipes"]};
    const std::scoped_lock lock(mutex_);
    auto found = std::ranges::find_if(finished_, [&](const Finished& earlier) {
        return std::ranges::equal(earlier.inputs, inputs, {}, &Value::identity, &Value::identity);
    });
    if (found == finished_.end()) {
        constexpr std::size_t mostKept = 8;
        finished_.resize(std::min(finished_.size(), mostKept - 1));
        SourceFaults faults;
        auto [items, recipes] = resolveItemCells(inputs.front(), inputs.back(), faults);
        found = finished_.insert(
            finished_.begin(),
            {inputs, asSceneKeys(faults).add("items", std::move(items)).add("recipes", std::move(recipes))});
    }
    return overlay(scene.erase(itemCellsKey).erase("items").erase("recipes"), found->outputs, sceneShape())
        .at(scene.position());
}

SourceFaults Sources::takeFaults(Value& scene) {
    SourceFaults faults;
    for (const auto& [key, problems] :
         {std::pair(sourceErrorsKey, &faults.errors), std::pair(sourceWarningsKey, &faults.warnings)}) {
        for (const Member& message : scene[key].members()) {
            problems->push_back({message.value.position(), message.value.text()});
        }
        scene.erase(key);
    }
    return faults;
}

}  // namespace satchel::core
