#pragma once

#include "base/files.hpp"

namespace satchel::core {

// These throw FileError, with the path and the system's cause.

/// Whether the path names a pipe, a device or an open descriptor, such as /dev/stdout. These are written to
/// where they stand, and never replaced.
bool isStream(const std::filesystem::path& path);
Descriptor openStream(const std::filesystem::path& path);

/// A file without any write permission is read-only for root too.
bool isReadOnly(const std::filesystem::path& path);
/// Fails where replaceFile is sure to, and changes nothing.
void requireWritable(const std::filesystem::path& path);

/// After a kill or a full disk, the old file or the new one is there, whole. It follows links, and keeps the
/// permissions and, where it may, the owner. Gives the new file, which is locked until that is closed.
Descriptor replaceFile(const std::filesystem::path& path, std::string_view bytes);

/// Makes the folder and those above it, so that they outlast a power cut.
void makeFolders(const std::filesystem::path& folder);

}  // namespace satchel::core
