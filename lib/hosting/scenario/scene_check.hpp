#pragma once

#include <filesystem>

#include "scenes/scene.hpp"
#include "schema/settings.hpp"

namespace satchel::core {

/// Messages that each include a position in a file.
struct CheckReport {
    Words warnings;
    Words errors;
};

/// Every fault of a scene, its hooks and its script. Throws FileError if it cannot be read.
CheckReport checkScene(SceneLoader& loader, const std::filesystem::path& path,
                       std::optional<Warnings> warnings = {});

}  // namespace satchel::core
