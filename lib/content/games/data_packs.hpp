#pragma once

#include <filesystem>
#include "games/pack_files.hpp"

namespace satchel::core {

/// Minecraft data packs, each laid over the packs before it.
class DataPacks {
public:
    explicit DataPacks(Documents& documents) : documents_(documents) {}

    /// Throws DocumentError.
    void add(const std::filesystem::path& folder, SourcePosition naming);

    /// A scene with the packs' `items` and `recipes`. Throws FileError and DocumentError.
    Value definitions(SourceFaults& faults);

private:
    Documents& documents_;
    std::vector<PackFolder> folders_;
};

}  // namespace satchel::core
