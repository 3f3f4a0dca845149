#include "base/system.hpp"

#include <cerrno>
#include <system_error>

#include "base/errors.hpp"
#include "base/keyed_dice.hpp"
#include "base/limits.hpp"

namespace satchel::core {

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

void failOnFile(const std::filesystem::path& path, std::string_view action) {
    failOnFile(path, action, static_cast<std::errc>(errno));
}

void failOnFile(const std::filesystem::path& path, std::string_view action, std::errc cause) {
    throw FileError(formatted("{}: error: cannot {}: {}", path.generic_string(), action,
                              std::make_error_code(cause).message()));
}

std::string readFile(const std::filesystem::path& path, std::size_t mostBytes) {
    const Descriptor file = openFile(path, Access::read);
    std::error_code hasNoSize;
    const std::uintmax_t size = std::filesystem::file_size(path, hasNoSize);
    std::string bytes;
    std::size_t used = 0;
    // The extra byte lets the read that finds the end of the file run without growing the buffer.
    std::size_t room =
        (hasNoSize ? 0 : static_cast<std::size_t>(std::min<std::uintmax_t>(size, mostBytes + 1))) + 1;
    while (used <= mostBytes && room <= mostBytes + 1) {
        bytes.resize(room);
        const std::size_t got = readSome(file.number(), std::span(bytes).subspan(used), path);
        if (got == 0) {
            bytes.resize(used);
            return bytes;
        }
        used += got;
        room = used < room ? room : std::min(room * 2 + limits::kibibyte, mostBytes + 1);
    }
    throw FileError(formatted("{}: error: the file passes the limit of {} MiB", path.generic_string(),
                              mostBytes / limits::mebibyte));
}

void rejectFolderOrReadOnly(const std::filesystem::path& path) {
    if (std::error_code isMissing; std::filesystem::is_directory(path, isMissing)) {
        failOnFile(path, "write", std::errc::is_a_directory);
    }
    if (isReadOnly(path)) {
        throw FileError(formatted("{}: error: cannot write: Permission denied, as the file is read-only",
                                  path.generic_string()));
    }
}

std::filesystem::path helperFileFor(const std::filesystem::path& target, std::string_view extension) {
    return target.parent_path() /
           formatted(".satchel-{:x}.{}", KeyedDice(target.filename().string()).next(), extension);
}

}  // namespace satchel::core
