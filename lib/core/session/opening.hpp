#pragma once

#include <filesystem>

#include "session/session.hpp"

namespace satchel::core {

struct Opening {
    /// A save to apply to the scene. Overrides the scene's `load`.
    std::filesystem::path save = {};
    /// The default actor. Overrides the scene's `player`.
    std::string actor = {};
    /// Overrides the scene's `warnings`.
    std::optional<Warnings> warnings = {};
};

/// Adds a line to `warnings` for each problem. If warnings are set to be errors, throws FileError instead.
void reportWarnings(const Documents& documents, std::vector<Problem> problems,
                    std::optional<Warnings> setting, Words& warnings);

/// Builds a scene whose includes are resolved, and brings it to the state in which its script starts. Throws
/// FileError listing every error, and adds a line to `warnings` for each warning.
Session openScene(SceneLoader& loader, SceneDocument document, const Opening& opening, Words& warnings);
Session openScene(SceneLoader& loader, Scene scene, const Opening& opening, Words& warnings);

/// The goal, and then the conditions of the task.
std::vector<Parsed<Condition>> conditionsOf(const Settings& settings);

/// The steps of a `script`, each with its position.
Value stepsOfScript(const Value& script);

}  // namespace satchel::core
