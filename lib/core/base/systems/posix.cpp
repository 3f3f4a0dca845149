// What Linux and WebAssembly do in the same way.

#include "base/systems/posix.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>

#include "base/numbers.hpp"

namespace satchel::core {
namespace {

namespace fs = std::filesystem;

bool isDescriptorLink(const fs::path& resolved) {
    return resolved.native().starts_with("/proc/") && resolved.parent_path().filename() == "fd";
}

/// If the path names one of this process's file descriptors, returns the descriptor's number.
std::optional<int> ownDescriptorAt(const fs::path& destination) {
    const std::optional<std::int64_t> number = parseDigits(destination.filename().native());
    if (!number || !canUseInherited(*number) || !isDescriptorLink(destination) ||
        destination.parent_path() != fs::canonical("/proc/self/fd")) {
        return std::nullopt;
    }
    return static_cast<int>(std::min<std::int64_t>(*number, std::numeric_limits<int>::max()));
}

/// Whether a call that failed should be made again. A pipe that another program has made non-blocking is
/// given a moment first.
bool isWorthRetrying() {
    if (errno == EAGAIN) {
        pauseBriefly();
        return true;
    }
    return errno == EINTR;
}

}  // namespace

fs::path destinationOf(const fs::path& path) {
    constexpr int mostLinks = 40;
    fs::path next = fs::absolute(path);
    for (int links = 0; links < mostLinks; ++links) {
        std::error_code problem;
        const fs::path folder = fs::canonical(next.parent_path(), problem);
        if (problem) {
            failOnFile(path, "write", static_cast<std::errc>(problem.value()));
        }
        fs::path resolved = folder / next.filename();
        if (isDescriptorLink(resolved) || !fs::is_symlink(resolved, problem)) {
            return resolved;
        }
        next = folder / fs::read_symlink(resolved);
    }
    failOnFile(path, "write", std::errc::too_many_symbolic_link_levels);
}

void copyOwnerAndMode(const fs::path& old, const Descriptor& file) {
    struct stat status {};
    if (::stat(old.c_str(), &status) != 0) {
        return;
    }
    // These are separate calls, since a user who cannot set the owner may still set the group.
    std::ignore = ::fchown(file.number(), static_cast<uid_t>(-1), status.st_gid);
    std::ignore = ::fchown(file.number(), status.st_uid, static_cast<gid_t>(-1));
    ::fchmod(file.number(), status.st_mode);
}

bool isStream(const fs::path& path) {
    std::error_code isMissing;
    return isDescriptorLink(destinationOf(path)) || fs::is_other(path, isMissing);
}

Descriptor openStream(const fs::path& path) {
    const std::optional<int> own = ownDescriptorAt(destinationOf(path));
    if (!own) {
        return openFile(path, Access::append);
    }
    // Duplicate the descriptor. A reopened file would have its own offset, and would overwrite other output
    // to the same file.
    Descriptor copy(::fcntl(*own, F_DUPFD_CLOEXEC, 0));
    if (copy.number() < 0) {
        failOnFile(path, "write");
    }
    return copy;
}

void requireWritable(const fs::path& path) {
    const fs::path destination = destinationOf(path);
    if (const std::optional<int> own = ownDescriptorAt(destination)) {
        const int flags = ::fcntl(*own, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
            failOnFile(path, "write", std::errc::bad_file_descriptor);
        }
        return;
    }
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 && errno != ENOENT) {
        failOnFile(path, "write");
    }
    rejectFolderOrReadOnly(path);
    if (!isStream(path) && ::access(destination.parent_path().c_str(), R_OK | W_OK | X_OK) != 0) {
        failOnFile(path, "write");
    }
}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

Descriptor openFile(const fs::path& path, Access access) {
    const int flags = access == Access::read    ? O_RDONLY
                      : access == Access::write ? O_WRONLY
                                                : O_WRONLY | O_APPEND | O_CREAT;
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, newFileMode));
    if (file.number() < 0) {
        failOnFile(path, access == Access::read ? "read" : "write");
    }
    return file;
}

Descriptor openScratchFile() {
    std::string name = std::filesystem::temp_directory_path() / "satchel-XXXXXX";
    Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
    if (file.number() < 0) {
        failOnFile("a temporary file", "open");
    }
    ::unlink(name.c_str());
    return file;
}

std::FILE* openCFile(const fs::path& path) {
    return std::fopen(path.c_str(), "rbe");
}

std::size_t readSome(int descriptor, std::span<char> buffer, const fs::path& name) {
    while (true) {
        if (const ssize_t count = ::read(descriptor, buffer.data(), buffer.size()); count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (!isWorthRetrying()) {
            failOnFile(name, "read");
        }
    }
}

void writeAll(int descriptor, std::string_view bytes, const fs::path& name) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && !isWorthRetrying()) {
            failOnFile(name, "write");
        }
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
}

void seekTo(int descriptor, std::uint64_t offset) {
    ::lseek(descriptor, static_cast<off_t>(offset), SEEK_SET);
}

void truncateAt(int descriptor, std::uint64_t size, const fs::path& name) {
    if (::ftruncate(descriptor, static_cast<off_t>(size)) != 0) {
        failOnFile(name, "write");
    }
}

bool isReadOnly(const fs::path& path) {
    using std::filesystem::perms;
    std::error_code isMissing;
    const perms allowed = std::filesystem::status(path, isMissing).permissions();
    return !isMissing &&
           ((allowed & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none ||
            ::access(path.c_str(), W_OK) != 0);
}

bool matchesGlob(const std::string& glob, const std::string& name) {
    return ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

std::optional<Decoded> convertToUtf8(std::string bytes, const std::string& encoding) {
    // With `//IGNORE`, iconv would drop what it cannot read. With an empty name, it would use the locale.
    if (encoding.empty() || encoding.find('/') != std::string::npos) {
        return std::nullopt;
    }
    iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
    if (std::bit_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    Decoded decoded;
    char* in = bytes.data();
    std::size_t left = bytes.size();
    // Some converters hold a letter back until a last call without input.
    for (bool isLast = false; !isLast && decoded.isWhole;) {
        isLast = left == 0;
        std::array<char, 1U << 14U> chunk{};
        char* out = chunk.data();
        std::size_t room = chunk.size();
        decoded.isWhole =
            ::iconv(converter, isLast ? nullptr : &in, &left, &out, &room) != static_cast<std::size_t>(-1) ||
            errno == E2BIG;
        decoded.text.append(chunk.data(), out);
    }
    ::iconv_close(converter);
    return decoded;
}

}  // namespace satchel::core
