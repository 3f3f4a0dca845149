#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// All that the library asks of the operating system. No other file of lib/ uses POSIX.

namespace satchel::core {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

// The functions that take a path throw FileError, with the path and the system's error message.

[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action);
Descriptor openFile(const std::filesystem::path& path, int flags);
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);
void writeAll(int descriptor, std::string_view bytes, const std::filesystem::path& name);

/// Waits for an exclusive lock. The previous holder may have renamed the file, so this locks whichever file
/// the path names once the wait is over. `flags` must open the file for writing, as NFS locks no other
/// descriptor.
Descriptor lockFile(const std::filesystem::path& path, int flags, const std::filesystem::path& name);

/// Whether the path names a pipe, a device or an open descriptor, such as /dev/stdout. Such a stream is
/// written in place, and never replaced.
bool isStream(const std::filesystem::path& path);
Descriptor openStream(const std::filesystem::path& path);

/// A file without any write permission is read-only for root too.
bool isReadOnly(const std::filesystem::path& path);
/// Throws if replaceFile is certain to fail on this path. Changes nothing.
void requireWritable(const std::filesystem::path& path);

/// Replaces a file atomically: after a kill or a full disk, either the old file or the new file is there in
/// full. Follows links, and keeps the permissions and, if allowed, the owner. Returns the new file's
/// descriptor, which holds a lock until it is closed.
Descriptor replaceFile(const std::filesystem::path& path, std::string_view bytes);

/// Creates the folder and its missing parents, and syncs them so that they survive a power cut.
void makeFolders(const std::filesystem::path& folder);

struct Decoded {
    std::string text;
    /// If false, `text` holds only what came before the first bytes that are invalid in the encoding.
    bool isWhole = true;
};

/// Returns nothing if the system does not know the encoding.
std::optional<Decoded> convertToUtf8(std::string bytes, const std::string& encoding);

}  // namespace satchel::core
