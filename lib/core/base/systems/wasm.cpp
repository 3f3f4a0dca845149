// WebAssembly. Under Node.js, Emscripten passes these calls on to the host's files.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "base/systems/common.hpp"
#include "base/systems/posix.hpp"

// cli/packaging/node_calls.js defines these.
extern "C" int nodeProcessId();
extern "C" bool isProcessRunning(int id);
extern "C" void sleepInNode(int milliseconds);

namespace satchel::core {
namespace {

namespace fs = std::filesystem;

/// Creates a file that holds this process's id. Returns false if the file exists.
bool claim(const fs::path& lock, const fs::path& name) {
    const Descriptor file(::open(lock.c_str(), O_WRONLY | O_CREAT | O_EXCL, newFileMode));
    if (file.number() >= 0) {
        writeAll(file.number(), std::to_string(nodeProcessId()), name);
    } else if (errno != EEXIST) {
        failOnFile(name, "write");
    }
    return file.number() >= 0;
}

/// The id of the process that the lock names. Returns nothing if the lock is gone or not yet written.
std::optional<std::int64_t> holderOf(const fs::path& lock) {
    constexpr std::size_t longestId = 9;
    try {
        return parseDigits(readFile(lock, longestId));
    } catch (const FileError&) {
        return std::nullopt;
    }
}

bool isAbandoned(const fs::path& lock) {
    const std::optional<std::int64_t> holder = holderOf(lock);
    return holder && !isProcessRunning(static_cast<int>(*holder));
}

/// A second lock keeps one process from removing a lock that another process has just taken over.
void removeIfAbandoned(const fs::path& lock, const fs::path& name) {
    if (const fs::path guard = lock.string() + "-takeover"; isAbandoned(lock) && claim(guard, name)) {
        if (isAbandoned(lock)) {
            ::unlink(lock.c_str());
        }
        ::unlink(guard.c_str());
    }
}

}  // namespace

bool canUseInherited(std::int64_t descriptor) {
    // Emscripten gives its own numbers to the other descriptors.
    return descriptor <= standardError;
}

bool isTerminal(int descriptor) {
    // Emscripten's `isatty` is true for every standard stream.
    struct stat status {};
    return ::fstat(descriptor, &status) == 0 && S_ISCHR(status.st_mode);
}

void pauseBriefly() {
    // Emscripten's own sleep keeps the processor busy. With shorter pauses, many processes that wait for a
    // lock would starve the process that holds it.
    sleepInNode(50);
}

bool hasThreads() {
    return false;
}

FileLock lockFile(const fs::path& path) {
    // Node.js has no locks, so the lock is a second file.
    const fs::path lock = helperFileFor(destinationOf(path), "lock");
    constexpr std::chrono::seconds patience(30);
    std::optional<std::int64_t> holder;
    for (auto heldSince = std::chrono::steady_clock::now(); !claim(lock, path);
         removeIfAbandoned(lock, path)) {
        if (const auto present = holderOf(lock); std::exchange(holder, present) != present) {
            heldSince = std::chrono::steady_clock::now();
        } else if (std::chrono::steady_clock::now() - heldSince > patience) {
            throw FileError(
                formatted("{}: error: cannot write: the file has been locked for {} s; if no other Satchel "
                          "is running, delete {}",
                          path.string(), patience.count(), lock.string()));
        }
        pauseBriefly();
    }
    return {nullptr, [lock](const void* /*nothing*/) { ::unlink(lock.c_str()); }};
}

FileLock replaceFile(const fs::path& path, std::string_view bytes) {
    requireWritable(path);
    if (writeIfStream(path, bytes)) {
        return nullptr;
    }
    const fs::path target = destinationOf(path);
    const fs::path temporary = helperFileFor(target, formatted("{}.tmp", nodeProcessId()));
    const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC, newFileMode));
    if (file.number() < 0) {
        failOnFile(path, "write");
    }
    try {
        copyOwnerAndMode(target, file);
        writeAll(file.number(), bytes, path);
        if (::fsync(file.number()) != 0 || ::rename(temporary.c_str(), target.c_str()) != 0) {
            failOnFile(path, "write");
        }
    } catch (const FileError&) {
        ::unlink(temporary.c_str());
        throw;
    }
    return nullptr;
}

void makeFolders(const fs::path& folder) {
    makeFoldersWithoutSync(folder);
}

}  // namespace satchel::core
