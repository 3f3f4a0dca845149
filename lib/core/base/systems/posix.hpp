#pragma once

#include "base/system.hpp"

// What posix.cpp shares with linux.cpp and wasm.cpp.

namespace satchel::core {

/// The umask narrows this.
inline constexpr unsigned newFileMode = 0666;

/// Follows the path's symbolic links, even if their target does not exist yet. Stops at a link to a file
/// descriptor, because such a path names the descriptor and not the file behind it.
std::filesystem::path destinationOf(const std::filesystem::path& path);

/// Copies as much as this user and this file system allow. Only root can change a file's owner.
void copyOwnerAndMode(const std::filesystem::path& old, const Descriptor& file);

/// Sleeps for a small fraction of a second.
void pauseBriefly();

/// Whether a descriptor that the process inherited has the same number inside the program.
bool canUseInherited(std::int64_t descriptor);

}  // namespace satchel::core
