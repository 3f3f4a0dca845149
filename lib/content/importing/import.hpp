#pragma once

#include <filesystem>

#include "base/text.hpp"
#include "language/verb.hpp"

namespace satchel::core {

struct ImportedScene {
    std::string text;
    /// What was left out or assumed, each with the cause.
    Words notices;
    /// What could not be told, so that the scene may be wrong even if it loads.
    Words doubts;
    Words warnings;
    /// What in the data keeps the scene from loading.
    std::string fault;
    std::size_t items = 0;
    std::size_t recipes = 0;
};

/// Writes a scene that reads these files and folders. `scene` is where it will be, and picks YAML or JSON.
/// Throws FileError.
ImportedScene importFiles(const Language& language, const std::vector<std::filesystem::path>& paths,
                          const std::filesystem::path& scene, const std::string& encoding);

}  // namespace satchel::core
