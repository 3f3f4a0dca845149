#pragma once

#include <filesystem>

#include "base/text.hpp"
#include "language/verb.hpp"

namespace satchel::core {

struct ImportedScene {
    std::string text;
    /// Messages about what was left out or assumed, each with the cause.
    Words notices;
    /// Messages about what could not be determined. The scene may then be wrong even if it loads.
    Words doubts;
    Words warnings;
    /// The error in the data that keeps the scene from loading, if there is one.
    std::string fault;
    std::size_t items = 0;
    std::size_t recipes = 0;
    std::size_t lootTables = 0;
    std::size_t shops = 0;
    /// The files of a project that gave nothing.
    Words unread;
};

/// Returns the text of a scene that reads these files and folders. `scene` is the path that the scene will
/// have, and its extension selects YAML or JSON. Throws FileError.
ImportedScene importFiles(const Language& language, const std::vector<std::filesystem::path>& paths,
                          const std::filesystem::path& scene, const std::string& encoding);

}  // namespace satchel::core
