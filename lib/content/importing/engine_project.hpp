#pragma once

#include "importing/sample.hpp"

namespace satchel::core {

/// Files of one engine that `import` reads together.
struct EngineProject {
    /// The folder under which the sources look for files.
    std::filesystem::path folder;
    std::vector<std::filesystem::path> files;

    /// Finds the `.tres` files of Godot or the `.asset` files of Unity in a folder. There may be none.
    static EngineProject in(const std::filesystem::path& folder);
    /// Adds a file that the user has named, and widens the folder to hold it.
    void add(const std::filesystem::path& file);
};

struct ProjectSamples {
    std::vector<Sample> tables;
    /// The sources of monsters that refer to a loot table in another file. These need no further guessing.
    Value::List monsters;
    /// Which files gave nothing, and why.
    Words unread;
    /// Messages about the files that could not be read, and may have had content.
    Words doubts;
};

/// The first of the files, and how many more there are.
std::string filesInProse(const std::vector<std::filesystem::path>& files);

/// Groups the files by their scripts, and keeps the groups that are items, recipes, loot tables or shops. The
/// sources name their files from `sceneFolder`.
ProjectSamples samplesOfProject(GameFiles& game, const EngineProject& project,
                                const std::filesystem::path& sceneFolder);

}  // namespace satchel::core
