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

// Those that take a path throw FileError, with the path and the system's cause.

[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action);
Descriptor openFile(const std::filesystem::path& path, int flags);
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);
void writeAll(int descriptor, std::string_view bytes, const std::filesystem::path& name);

/// Waits for the lock on the file that the path names by then, since whoever had it may have renamed it.
/// The flags must open it for writing, as NFS locks no other descriptor.
Descriptor lockFile(const std::filesystem::path& path, int flags, const std::filesystem::path& name);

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

struct Decoded {
    std::string text;
    /// If not, `text` is what came before the first bytes that are not in the encoding.
    bool isWhole = true;
};

/// Nothing if the system knows no such encoding.
std::optional<Decoded> convertToUtf8(std::string bytes, const std::string& encoding);

}  // namespace satchel::core
