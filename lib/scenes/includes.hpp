#pragma once

#include "scenes/sources.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// Lays scenes over the files that they include, and over their sources. An included file is read once,
/// however many scenes and threads ask for it.
class Includes {
public:
    explicit Includes(Documents& documents) : documents_(documents), sources_(documents) {}

    /// Throws FileError. `path` is where the scene is, or would be.
    Value resolve(const Value& scene, const std::filesystem::path& path);

private:
    friend class IncludeWalk;

    Value readOnce(const std::filesystem::path& path, const std::filesystem::path& identity);

    Documents& documents_;
    Sources sources_;
    std::mutex mutex_;
    std::map<std::filesystem::path, Value> included_;
};

/// Lays one scene over another whose includes are resolved. Throws DocumentError.
Value overlayScene(const Value& base, const Value& top);

}  // namespace satchel::core
