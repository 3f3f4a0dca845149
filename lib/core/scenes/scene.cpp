#include "scenes/scene.hpp"

#include <set>
#include <tuple>

#include "language/parser.hpp"
#include "scenes/audit_settings.hpp"
#include "scenes/entity_loading.hpp"
#include "scenes/scene_shape.hpp"
#include "scenes/task_settings.hpp"
#include "schema/checks.hpp"

namespace satchel::core {
namespace {

Settings readSettings(Reader& reader, const Value& document) {
    if (const Member* engine = document.findMember("engine")) {
        reader.error(engine->keyPosition(),
                     "this is a save, not a scene; apply it to its scene with --load or `load`");
        return {};
    }
    reportUnknownKeys(reader, document, sceneShape());
    Value own = Value::map().at(document.position());
    for (const Member& member : document.members()) {
        if (shapeOf<Settings>().findField(member.key) != nullptr) {
            own.addMember(member);
        }
    }
    Settings settings;
    reader.within("", [&] { readRecord(reader, own, settings); });
    if (!settings.script.isNull() && !settings.script.isText() && !settings.script.isList()) {
        reader.error(settings.script.position(),
                     "script: must be text or a list of steps, not " + describeValue(settings.script));
        settings.script = {};
    }
    return settings;
}

std::string defaultPlayer(const World& world, const Value& entities) {
    for (const Member& member : entities.members()) {
        if (const EntityId entity = world.findEntity(member.key);
            entity && world[entity].traits().character) {
            return member.key;
        }
    }
    return entities.members().empty() ? "" : entities.members().front().key;
}

/// Appends `problems` to `all` without duplicates. Several sources that read one file may each find the same
/// problem.
void addEachOnce(const std::vector<Problem>& problems, std::vector<Problem>& all) {
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::string_view>> seen;
    for (const Problem& problem : problems) {
        const auto& [file, line, column] = problem.position;
        if (seen.emplace(file, line, column, problem.message).second) {
            all.push_back({problem.position, problem.message});
        }
    }
}

}  // namespace

SceneLoader::SceneLoader(const Language& language, SourceReader::Maker makeSourceReader)
    : language_(language), compiler_(compilerFor(language)), includes_(documents_, makeSourceReader) {}

CatalogReading SceneLoader::catalogFor(Value& document) {
    // If no other document shares these items, no later scene can have them, so the catalog is not cached.
    if (document["items"].isMap() && !document["items"].isShared() && !document.isShared()) {
        CatalogReading reading = readCatalog(document, compiler_);
        document.erase("items").erase("recipes");
        return reading;
    }
    Value::List sources;
    for (const std::string_view key : catalogKeys) {
        sources.push_back(document[key]);
    }
    const auto isSame = [](const Value& left, const Value& right) {
        return left.identity() == right.identity() && !left.isScalar() && !right.isScalar();
    };
    {
        const std::scoped_lock lock(mutex_);
        for (auto cached = catalogs_.begin(); cached != catalogs_.end(); ++cached) {
            if (std::equal(sources.begin(), sources.end(), cached->sources.begin(), isSame)) {
                std::rotate(catalogs_.begin(), cached, cached + 1);
                return catalogs_.front().reading;
            }
        }
    }
    CatalogReading reading = readCatalog(document, compiler_);
    constexpr std::size_t mostCached = 8;
    const std::scoped_lock lock(mutex_);
    catalogs_.insert(catalogs_.begin(), {std::move(sources), reading});
    catalogs_.resize(std::min(catalogs_.size(), mostCached));
    return reading;
}

Scene SceneLoader::build(SceneDocument resolved) {
    Value& document = resolved.keys;
    CatalogReading reading = catalogFor(document);
    Reader reader(*reading.catalog, &compiler_);
    reader.errors = std::move(reading.errors);
    reader.warnings = std::move(reading.warnings);
    addEachOnce(resolved.faults.errors, reader.errors);
    addEachOnce(resolved.faults.warnings, reader.warnings);
    Settings read = readSettings(reader, document);
    checkAuditSettings(reader, *reading.catalog, document["audit"]);
    checkTaskSettings(reader, document);
    Scene scene{World(reading.catalog, read.seed), std::move(read), {}, {}, {}, document.position()};
    Settings& settings = scene.settings;
    reader.now = settings.time;
    Guests guests;
    for (const Member& guest : settings.roomPlayers.members()) {
        guests.set(guest.key, guest.value);
    }
    scene.world.setGlobals({static_cast<const GlobalState&>(settings),
                            {},
                            guests,
                            settings.setAside.isNull() ? Shared<Value>() : Shared(settings.setAside)});
    scene.triggers = loadEntities(reader, document, scene.world);
    // Play may have removed the entities of a snapshot.
    if (!settings.isSnapshot && reader.errors.empty()) {
        checkRespawns(reader, scene.world, document["audit"]);
    }
    settings.player = std::string(scene.world.idForAlias(settings.player));
    if (settings.player.empty()) {
        settings.player = defaultPlayer(scene.world, document[entitiesKey]);
    } else if (!scene.world.findEntity(settings.player) && !settings.isSnapshot) {
        reader.error(document["player"].position(),
                     formatted("player: unknown entity {}{}", cite(settings.player),
                               scene.world.suggestEntity(settings.player)));
    }
    if (!settings.load.empty()) {
        settings.load =
            (documents_.fileOf(document["load"].position()).parent_path() / settings.load).generic_string();
    }
    scene.hookSteps = std::move(reader.hookSteps);
    scene.errors = std::move(reader.errors);
    scene.warnings = std::move(reader.warnings);
    return scene;
}

Scene SceneLoader::buildOrThrow(SceneDocument resolved) {
    Scene scene = build(std::move(resolved));
    documents_.throwIfAny(scene.errors);
    return scene;
}

}  // namespace satchel::core
