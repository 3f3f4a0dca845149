#include "base/system.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <system_error>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace satchel::core {
namespace {

namespace fs = std::filesystem;

constexpr mode_t newFileMode = 0666;

[[noreturn]] void failToWrite(const fs::path& path, int cause) {
    errno = cause;
    failOnFile(path, "write");
}

bool isDescriptorLink(const fs::path& resolved) {
    return resolved.native().starts_with("/proc/") && resolved.parent_path().filename() == "fd";
}

/// Follows the path's symbolic links, even if their target does not exist yet. Stops at a link to a file
/// descriptor, because such a path names the descriptor and not the file behind it.
fs::path destinationOf(const fs::path& path) {
    constexpr int mostLinks = 40;
    fs::path next = fs::absolute(path);
    for (int links = 0; links < mostLinks; ++links) {
        std::error_code problem;
        const fs::path folder = fs::canonical(next.parent_path(), problem);
        if (problem) {
            failToWrite(path, problem.value());
        }
        fs::path resolved = folder / next.filename();
        if (isDescriptorLink(resolved) || !fs::is_symlink(resolved, problem)) {
            return resolved;
        }
        next = folder / fs::read_symlink(resolved);
    }
    failToWrite(path, ELOOP);
}

/// If the path names one of this process's file descriptors, returns the descriptor's number.
std::optional<int> ownDescriptorAt(const fs::path& destination) {
    const std::optional<std::int64_t> number = parseDigits(destination.filename().native());
    if (!number || !isDescriptorLink(destination) ||
        destination.parent_path() != fs::canonical("/proc/self/fd")) {
        return std::nullopt;
    }
    return static_cast<int>(std::min<std::int64_t>(*number, std::numeric_limits<int>::max()));
}

bool mayAccess(const fs::path& path, int mode) {
    return ::faccessat(AT_FDCWD, path.c_str(), mode, AT_EACCESS) == 0;
}

bool syncs(const Descriptor& file) {
    // EINVAL means that the file system cannot sync a folder.
    return ::fsync(file.number()) == 0 || errno == EINVAL;
}

/// Copies as much as this user and this file system allow. Only root can change a file's owner.
void copyOwnerAndPermissions(const fs::path& old, const Descriptor& file) {
    struct stat status {};
    if (::stat(old.c_str(), &status) != 0) {
        return;
    }
    // These are separate calls, since a user who cannot set the owner may still set the group.
    std::ignore = ::fchown(file.number(), static_cast<uid_t>(-1), status.st_gid);
    std::ignore = ::fchown(file.number(), status.st_uid, static_cast<gid_t>(-1));
    ::fchmod(file.number(), status.st_mode);

    constexpr const char* accessList = "system.posix_acl_access";
    std::string entries(XATTR_SIZE_MAX, '\0');
    if (const ssize_t size = ::getxattr(old.c_str(), accessList, entries.data(), entries.size()); size > 0) {
        ::fsetxattr(file.number(), accessList, entries.data(), static_cast<std::size_t>(size), 0);
    }
}

}  // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

void failOnFile(const fs::path& path, std::string_view action) {
    const std::string cause = std::generic_category().message(errno);
    throw FileError(formatted("{}: error: cannot {}: {}", path.string(), action, cause));
}

Descriptor openFile(const fs::path& path, int flags) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, newFileMode));
    if (file.number() < 0) {
        failOnFile(path, (flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
    }
    return file;
}

std::string readFile(const fs::path& path, std::size_t mostBytes) {
    const Descriptor file = openFile(path, O_RDONLY);
    struct stat status {};
    ::fstat(file.number(), &status);
    std::string bytes;
    std::size_t used = 0;
    // The extra byte lets the read that finds the end of the file run without growing the buffer.
    std::size_t room = static_cast<std::size_t>(status.st_size) + 1;
    while (used <= mostBytes && room <= mostBytes + 1) {
        bytes.resize(room);
        const ssize_t got = ::read(file.number(), bytes.data() + used, room - used);
        if (got < 0) {
            failOnFile(path, "read");
        }
        if (got == 0) {
            bytes.resize(used);
            return bytes;
        }
        used += static_cast<std::size_t>(got);
        room = used < room ? room : std::min(room * 2 + limits::kibibyte, mostBytes + 1);
    }
    throw FileError(formatted("{}: error: the file passes the limit of {} MiB", path.string(),
                              mostBytes / limits::mebibyte));
}

void writeAll(int descriptor, std::string_view bytes, const fs::path& name) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            failOnFile(name, "write");
        }
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
}

Descriptor lockFile(const fs::path& path, int flags, const fs::path& name) {
    while (true) {
        Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, newFileMode));
        struct stat locked {};
        if (file.number() < 0 || ::flock(file.number(), LOCK_EX) != 0 ||
            ::fstat(file.number(), &locked) != 0) {
            failOnFile(name, "write");
        }
        struct stat named {};
        if (::stat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino &&
            locked.st_dev == named.st_dev) {
            return file;
        }
    }
}

bool isStream(const fs::path& path) {
    std::error_code isMissing;
    return isDescriptorLink(destinationOf(path)) || fs::is_other(path, isMissing);
}

Descriptor openStream(const fs::path& path) {
    const std::optional<int> own = ownDescriptorAt(destinationOf(path));
    if (!own) {
        return openFile(path, O_WRONLY | O_APPEND);
    }
    // Duplicate the descriptor. A reopened file would have its own offset, and would overwrite other output
    // to the same file.
    Descriptor copy(::fcntl(*own, F_DUPFD_CLOEXEC, 0));
    if (copy.number() < 0) {
        failOnFile(path, "write");
    }
    return copy;
}

bool isReadOnly(const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 &&
           ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || !mayAccess(path, W_OK));
}

void requireWritable(const fs::path& path) {
    const fs::path destination = destinationOf(path);
    if (const std::optional<int> own = ownDescriptorAt(destination)) {
        const int flags = ::fcntl(*own, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
            failToWrite(path, EBADF);
        }
        return;
    }
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 && errno != ENOENT) {
        failOnFile(path, "write");
    }
    if (S_ISDIR(status.st_mode)) {
        failToWrite(path, EISDIR);
    }
    if (isReadOnly(path)) {
        throw FileError(
            formatted("{}: error: cannot write: Permission denied, as the file is read-only", path.string()));
    }
    if (!isStream(path) && !mayAccess(destination.parent_path(), R_OK | W_OK | X_OK)) {
        failOnFile(path, "write");
    }
}

Descriptor replaceFile(const fs::path& path, std::string_view bytes) {
    requireWritable(path);
    if (isStream(path)) {
        writeAll(openStream(path).number(), bytes, path);
        return Descriptor();
    }
    const fs::path target = destinationOf(path);
    const Descriptor folder = openFile(target.parent_path(), O_RDONLY);
    // Each target has one fixed temporary name, so that killed processes do not pile up temporary files. The
    // lock keeps two writers apart.
    const fs::path temporary =
        target.parent_path() / formatted(".satchel-{:x}.tmp", std::hash<std::string>{}(target.filename()));
    Descriptor file = lockFile(temporary, O_WRONLY | O_CREAT | O_NOFOLLOW, path);
    try {
        if (::ftruncate(file.number(), 0) != 0) {
            failOnFile(path, "write");
        }
        copyOwnerAndPermissions(target, file);
        writeAll(file.number(), bytes, path);
        if (!syncs(file) || ::rename(temporary.c_str(), target.c_str()) != 0) {
            failOnFile(path, "write");
        }
    } catch (const FileError&) {
        ::unlink(temporary.c_str());
        throw;
    }
    if (!syncs(folder)) {
        failOnFile(path, "sync its folder, though the file was written");
    }
    return file;
}

void makeFolders(const fs::path& folder) {
    fs::path made;
    for (const fs::path& name : folder) {
        const fs::path parent = made.empty() ? "." : made;
        made /= name;
        if (::mkdir(made.c_str(), ACCESSPERMS) == 0) {
            if (!syncs(openFile(parent, O_RDONLY))) {
                failOnFile(parent, "sync");
            }
        } else if (errno != EEXIST) {
            failOnFile(folder, "make the folder");
        }
    }
    if (!fs::is_directory(folder)) {
        errno = ENOTDIR;
        failOnFile(folder, "make the folder");
    }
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
