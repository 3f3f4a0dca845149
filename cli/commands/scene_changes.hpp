#pragma once

#include "io/scene_files.hpp"
#include "view/difference.hpp"

namespace satchel::core::cli {

/// A difference between two scenes, under a key such as `items`.
struct SceneChange {
    std::string kind;
    Difference difference;

    Value toValue() const;
    std::string text() const;
};

/// All that the scene defines, as a map by id for each kind of definition. The scene's script does not run.
Value definitionsOf(SceneLoader& loader, const SceneOptions& scene);
/// The tables of `satchel balance`, for the state in which the scene starts.
Value balanceOf(SceneLoader& loader, const SceneOptions& scene);

std::vector<SceneChange> changesOfDefinitions(const Value& before, const Value& after);
std::vector<SceneChange> changesOfBalance(const Value& before, const Value& after);

}  // namespace satchel::core::cli
