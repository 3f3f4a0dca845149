#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// All that the library asks of the operating system. The folder `systems` has a file for each system, and
// system.cpp has what they share. A function that takes a path or a name throws FileError, with that name and
// the system's error message.

namespace satchel::core {

/// Owns a file descriptor of the C library.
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

inline constexpr int standardInput = 0;
inline constexpr int standardOutput = 1;
inline constexpr int standardError = 2;

/// Only `append` creates a file that is missing.
enum class Access : std::uint8_t { read, write, append };

/// Takes the cause from `errno`.
[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action);
[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action, std::errc cause);

Descriptor openFile(const std::filesystem::path& path, Access access);
/// Opens a file for reading and writing, which disappears when it is closed.
Descriptor openScratchFile();
/// Opens a file for reading, for a library that wants a FILE. Returns null on failure.
std::FILE* openCFile(const std::filesystem::path& path);

/// Waits for some bytes, and returns their number, or 0 at the end of the file.
std::size_t readSome(int descriptor, std::span<char> buffer, const std::filesystem::path& name);
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);
void writeAll(int descriptor, std::string_view bytes, const std::filesystem::path& name);
void seekTo(int descriptor, std::uint64_t offset);
void truncateAt(int descriptor, std::uint64_t size, const std::filesystem::path& name);
bool isTerminal(int descriptor);

/// Holds a lock until its last copy is destroyed.
using FileLock = std::shared_ptr<const void>;

/// Waits until no other process has a lock on the file, and takes one. Requires a file that exists.
FileLock lockFile(const std::filesystem::path& path);

/// Whether the path names a pipe, a device or an open descriptor, such as /dev/stdout. Such a stream is
/// written in place, and never replaced.
bool isStream(const std::filesystem::path& path);
Descriptor openStream(const std::filesystem::path& path);

/// A file without any write permission is read-only for root too.
bool isReadOnly(const std::filesystem::path& path);
/// Throws if replaceFile is certain to fail on this path. Changes nothing.
void requireWritable(const std::filesystem::path& path);
/// The part of requireWritable that is the same on every system.
void rejectFolderOrReadOnly(const std::filesystem::path& path);

/// Replaces a file atomically: after a kill or a full disk, either the old file or the new file is there in
/// full. Follows links. This process must not have the file open. A caller that has locked the file must keep
/// the result too, because on Linux a lock belongs to the old file.
FileLock replaceFile(const std::filesystem::path& path, std::string_view bytes);
/// A hidden file beside `target`. Each target has one such name for each extension, so that killed processes
/// do not pile up files.
std::filesystem::path helperFileFor(const std::filesystem::path& target, std::string_view extension);

/// Creates the folder and its missing parents. On Linux they then survive a power cut.
void makeFolders(const std::filesystem::path& folder);

/// Matches as a shell does, except that `*` matches `/` too. On Windows, `*` is the only wildcard.
bool matchesGlob(const std::string& glob, const std::string& name);

/// False where a program cannot start a thread.
bool hasThreads();

struct Decoded {
    std::string text;
    /// If false, `text` holds only what came before the first bytes that are invalid in the encoding.
    bool isWhole = true;
};

/// Returns nothing if the system does not know the encoding.
std::optional<Decoded> convertToUtf8(std::string bytes, const std::string& encoding);

}  // namespace satchel::core
