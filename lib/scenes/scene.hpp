#pragma once

#include "rules/act.hpp"
#include "rules/entity_building.hpp"
#include "scenes/catalog_reading.hpp"
#include "scenes/includes.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// A scene as its files give it, before any hook has run and any save is applied to it.
struct Scene {
    World world;
    /// `player` is filled in, and `load` is a path from the working folder.
    Settings settings;
    /// The `attach` hooks of the entities' components.
    std::vector<Trigger> triggers;
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    SourcePosition position;
    /// Those that are written in its entities.
    HookSteps hookSteps = {};
};

/// Loads scenes. Those that take their whole catalog from the same files share it. Threads may share one.
class SceneLoader {
public:
    explicit SceneLoader(Compiler compiler) : compiler_(std::move(compiler)) {}

    Documents& documents() { return documents_; }

    /// A file laid over its includes. Throws FileError.
    Value read(const std::filesystem::path& path) { return resolve(documents_.read(path), path); }
    Value resolve(const Value& document, const std::filesystem::path& path) {
        return includes_.resolve(document, path);
    }
    Value parse(const std::string& text, const std::filesystem::path& name) {
        return includes_.resolve(documents_.parse(text, name), name);
    }

    /// Goes on past faults, and lists them in the scene.
    Scene build(Value document);
    /// Throws FileError with every fault.
    Scene buildOrThrow(Value document);

private:
    struct CachedCatalog {
        /// Kept so that their identities are not used again.
        Value::List sources;
        CatalogReading reading;
    };

    CatalogReading catalogFor(Value& document);

    Compiler compiler_;
    Documents documents_;
    Includes includes_{documents_};
    std::mutex mutex_;
    std::vector<CachedCatalog> catalogs_;
};

}  // namespace satchel::core
