#include <fcntl.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "base/errors.hpp"
#include "base/systems/common.hpp"
#include "base/systems/posix.hpp"

namespace satchel::core {
namespace {

namespace fs = std::filesystem;

bool syncs(const Descriptor& file) {
    // EINVAL means that the file system cannot sync a folder.
    return ::fsync(file.number()) == 0 || errno == EINVAL;
}

void copyAccessList(const fs::path& old, const Descriptor& file) {
    constexpr const char* accessList = "system.posix_acl_access";
    std::string entries(XATTR_SIZE_MAX, '\0');
    if (const ssize_t size = ::getxattr(old.c_str(), accessList, entries.data(), entries.size()); size > 0) {
        ::fsetxattr(file.number(), accessList, entries.data(), static_cast<std::size_t>(size), 0);
    }
}

/// Waits for an exclusive lock. The previous holder may have renamed the file, so this locks whichever file
/// the path names once the wait is over. `flags` must open the file for writing, as NFS locks no other
/// descriptor.
Descriptor openLocked(const fs::path& path, int flags, const fs::path& name) {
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

}  // namespace

bool isTerminal(int descriptor) {
    return ::isatty(descriptor) == 1;
}

bool canUseInherited(std::int64_t /*descriptor*/) {
    return true;
}

void pauseBriefly() {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

bool hasThreads() {
    return true;
}

FileLock lockFile(const fs::path& path) {
    return std::make_shared<Descriptor>(openLocked(path, O_RDWR, path));
}

FileLock replaceFile(const fs::path& path, std::string_view bytes) {
    requireWritable(path);
    if (writeIfStream(path, bytes)) {
        return nullptr;
    }
    const fs::path target = destinationOf(path);
    const Descriptor folder = openFile(target.parent_path(), Access::read);
    const fs::path temporary = helperFileFor(target, "tmp");
    // The lock keeps two writers apart.
    Descriptor file = openLocked(temporary, O_WRONLY | O_CREAT | O_NOFOLLOW, path);
    try {
        truncateAt(file.number(), 0, path);
        copyOwnerAndMode(target, file);
        copyAccessList(target, file);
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
    return std::make_shared<Descriptor>(std::move(file));
}

void makeFolders(const fs::path& folder) {
    fs::path made;
    for (const fs::path& name : folder) {
        const fs::path parent = made.empty() ? "." : made;
        made /= name;
        if (::mkdir(made.c_str(), ACCESSPERMS) == 0) {
            if (!syncs(openFile(parent, Access::read))) {
                failOnFile(parent, "sync");
            }
        } else if (errno != EEXIST) {
            failOnFile(folder, "make the folder");
        }
    }
    if (!fs::is_directory(folder)) {
        failOnFile(folder, "make the folder", std::errc::not_a_directory);
    }
}

}  // namespace satchel::core
