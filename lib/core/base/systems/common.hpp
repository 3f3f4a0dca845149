#pragma once

#include <system_error>

#include "base/system.hpp"

// The steps that the files for several systems share.

namespace satchel::core {

/// Writes the bytes in place if the path names a stream, and returns whether it does.
inline bool writeIfStream(const std::filesystem::path& path, std::string_view bytes) {
    if (!isStream(path)) {
        return false;
    }
    writeAll(openStream(path).number(), bytes, path);
    return true;
}

/// Does the work of `makeFolders` on a system that cannot sync a folder.
inline void makeFoldersWithoutSync(const std::filesystem::path& folder) {
    std::error_code problem;
    if (std::filesystem::create_directories(folder, problem); problem) {
        failOnFile(folder, "make the folder",
                   static_cast<std::errc>(problem.default_error_condition().value()));
    }
}

}  // namespace satchel::core
