#pragma once

#include <filesystem>
#include <map>
#include "formats/source_file.hpp"
#include "games/pack_conditions.hpp"

namespace satchel::core {

/// A pack's folder, and where the scene names it.
struct PackFolder {
    std::filesystem::path path;
    SourcePosition naming;
};

struct PackFile {
    std::filesystem::path path;
    std::string space;
    /// The path below the namespace, as in `recipe/torch.json`.
    std::string name;
};

/// The files of one pack that are in effect, by the id of the tag or the recipe.
struct PackFiles {
    std::map<std::string, PackFile> tags;
    std::map<std::string, PackFile> recipes;
};

/// Lists the files of each pack, with its overlays applied and without the files that a later pack's filter
/// hides. Adds the loaded mods to `facts`. Throws FileError and DocumentError.
std::vector<PackFiles> listPackFiles(Documents& documents, std::span<const PackFolder> folders,
                                     PackFacts& facts, SourceFaults& faults);

}  // namespace satchel::core
