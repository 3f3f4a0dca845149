#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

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

// These throw FileError, with the path and the system's cause.
[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action);
Descriptor openFile(const std::filesystem::path& path, int flags);
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);
void writeAll(int descriptor, std::string_view bytes, const std::filesystem::path& name);

/// Waits for the lock on the file that the path names by then, since whoever had it may have renamed it.
/// The flags must open it for writing, as NFS locks no other descriptor.
Descriptor lockFile(const std::filesystem::path& path, int flags, const std::filesystem::path& name);

}  // namespace satchel::core
