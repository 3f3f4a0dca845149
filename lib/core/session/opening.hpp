#pragma once

#include <filesystem>

#include "session/session.hpp"

namespace satchel::core {

struct Opening {
    /// A save to apply to the scene, in place of its `load`.
    std::filesystem::path save = {};
    /// The default actor, in place of its `player`.
    std::string actor = {};
    /// In place of its `warnings`.
    std::optional<Warnings> warnings = {};
};

/// Adds a line for each problem. Throws FileError with them instead, if they are to be errors.
void reportWarnings(const Documents& documents, std::vector<Problem> problems,
                    std::optional<Warnings> setting, Words& warnings);

/// Builds a scene whose includes are resolved, and brings it to where its script would start.
/// Throws FileError with every fault, and adds a line for each warning.
Session openScene(SceneLoader& loader, SceneDocument document, const Opening& opening, Words& warnings);
Session openScene(SceneLoader& loader, Scene scene, const Opening& opening, Words& warnings);

/// The goal, and then the conditions of the task.
std::vector<Parsed<Condition>> conditionsOf(const Settings& settings);

/// The steps of a `script`, each with its position.
Value stepsOfScript(const Value& script);

}  // namespace satchel::core
