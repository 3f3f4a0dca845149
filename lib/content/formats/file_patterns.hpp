#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace satchel::core {

/// The files that a pattern names, starting from a folder, in the order of their paths. `*` stands for any
/// part of a name, and `**` for any number of folders. Neither matches a hidden name or a lock file of Excel.
/// The search for `**` follows no link. Throws FileError.
std::vector<std::filesystem::path> filesMatching(const std::filesystem::path& folder,
                                                 std::string_view pattern);

}  // namespace satchel::core
