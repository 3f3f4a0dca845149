#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sys/file.h>
#include <cerrno>
#include <system_error>

#include "base/errors.hpp"
#include "base/limits.hpp"

namespace satchel::core {
namespace {

constexpr mode_t newFileMode = 0666;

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

void failOnFile(const std::filesystem::path& path, std::string_view action) {
    const std::string cause = std::generic_category().message(errno);
    throw FileError(formatted("{}: error: cannot {}: {}", path.string(), action, cause));
}

Descriptor openFile(const std::filesystem::path& path, int flags) {
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, newFileMode));
    if (file.number() < 0) {
        failOnFile(path, (flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
    }
    return file;
}

std::string readFile(const std::filesystem::path& path, std::size_t mostBytes) {
    const Descriptor file = openFile(path, O_RDONLY);
    struct stat status {};
    ::fstat(file.number(), &status);
    std::string bytes;
    std::size_t used = 0;
    // One more than the size, so that the read that finds the end needs no more room.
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

void writeAll(int descriptor, std::string_view bytes, const std::filesystem::path& name) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            failOnFile(name, "write");
        }
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
}

Descriptor lockFile(const std::filesystem::path& path, int flags, const std::filesystem::path& name) {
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

}  // namespace satchel::core
