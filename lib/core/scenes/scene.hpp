#pragma once

#include "language/verb.hpp"
#include "rules/act.hpp"
#include "rules/entity_building.hpp"
#include "scenes/catalog_reading.hpp"
#include "scenes/includes.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// A scene as its files give it, before any hook has run and any save is applied to it.
struct Scene {
    World world;
    /// `player` is always resolved, and `load` is a path from the working folder.
    Settings settings;
    /// The `attach` hooks of the entities' components.
    std::vector<Trigger> triggers;
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    SourcePosition position;
    /// The steps of the hooks that are written in the scene's entities.
    HookSteps hookSteps = {};
};

/// Loads scenes. Scenes that take their whole catalog from the same files share one catalog. A loader is
/// thread-safe.
class SceneLoader {
public:
    /// Without a source reader, a scene that has `sources` is an error.
    explicit SceneLoader(const Language& language, SourceReader::Maker makeSourceReader = nullptr);

    const Language& language() const { return language_; }
    Documents& documents() { return documents_; }

    // These three throw FileError.
    SceneDocument read(const std::filesystem::path& path) { return resolve(documents_.read(path), path); }
    SceneDocument resolve(const Value& file, const std::filesystem::path& path) {
        return includes_.resolve(file, path);
    }
    SceneDocument parse(const std::string& text, const std::filesystem::path& name) {
        return includes_.resolve(documents_.parse(text, name), name);
    }

    /// Continues after a fault, and lists all the faults in the returned scene.
    Scene build(SceneDocument resolved);
    /// Throws FileError with every fault.
    Scene buildOrThrow(SceneDocument resolved);

private:
    struct CachedCatalog {
        /// The cache compares these values by identity. Keeping them alive stops other values from reusing an
        /// identity.
        Value::List sources;
        CatalogReading reading;
    };

    CatalogReading catalogFor(Value& document);

    const Language& language_;
    Compiler compiler_;
    Documents documents_;
    Includes includes_;
    std::mutex mutex_;
    std::vector<CachedCatalog> catalogs_;
};

}  // namespace satchel::core
