#pragma once

#include <filesystem>
#include <map>
#include "sources/pack_tags.hpp"
#include "sources/source_file.hpp"

namespace satchel::core {

/// Minecraft data packs, each laid over those before it.
class DataPacks {
public:
    explicit DataPacks(Documents& documents) : documents_(documents) {}

    static bool isPack(const std::filesystem::path& folder);

    /// Throws FileError and DocumentError.
    void add(const std::filesystem::path& folder, SourcePosition naming);

    /// A scene with their `items` and `recipes`. Throws DocumentError.
    Value definitions(SourceFaults& faults);

private:
    /// The JSON files below a folder, by their id in that namespace.
    std::map<std::string, Value> readAll(const std::filesystem::path& folder, const std::string& space,
                                         SourcePosition naming);

    Documents& documents_;
    PackTags tags_;
    std::map<std::string, Value> recipes_;
    std::size_t files_ = 0;
};

}  // namespace satchel::core
