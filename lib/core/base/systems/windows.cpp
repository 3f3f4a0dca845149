#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <thread>

#include "base/errors.hpp"
#include "base/system.hpp"
#include "base/systems/common.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

namespace fs = std::filesystem;

constexpr DWORD shareEverything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largestTransfer = 1U << 30U;

HANDLE handleOf(int descriptor) {
    return std::bit_cast<HANDLE>(::_get_osfhandle(descriptor));
}

/// Reports a Windows error in the words that the same error has on Linux.
[[noreturn]] void failOnWindowsError(const fs::path& path, std::string_view action,
                                     DWORD error = ::GetLastError()) {
    const std::error_condition cause =
        std::system_category().default_error_condition(static_cast<int>(error));
    if (cause.category() == std::generic_category()) {
        failOnFile(path, action, static_cast<std::errc>(cause.value()));
    }
    throw FileError(
        formatted("{}: error: cannot {}: Windows error {}", path.generic_string(), action, error));
}

/// Returns a descriptor with the number -1 on failure.
Descriptor tryToOpen(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags = 0) {
    HANDLE file = ::CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
    return Descriptor(
        file == INVALID_HANDLE_VALUE ? -1 : ::_open_osfhandle(std::bit_cast<std::intptr_t>(file), _O_BINARY));
}

/// Calls `attempt` until it succeeds. It is called again for as long as another process has the file open.
/// Windows also denies access while a file is being deleted, or scanned for viruses, so a denial is given a
/// few seconds to pass.
template <class Attempt>
void waitForSuccess(const fs::path& name, Attempt attempt) {
    constexpr int mostDenials = 500;
    for (int denials = 0; !attempt(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        const DWORD error = ::GetLastError();
        denials = error == ERROR_ACCESS_DENIED ? denials + 1 : 0;
        if (error != ERROR_SHARING_VIOLATION && (denials == 0 || denials == mostDenials)) {
            failOnWindowsError(name, "write", error);
        }
    }
}

/// Follows the path's links.
fs::path destinationOf(const fs::path& path) {
    const Descriptor file = tryToOpen(path, 0, shareEverything, OPEN_EXISTING);
    constexpr DWORD longestPath = 32'768;
    std::wstring resolved(longestPath, L'\0');
    resolved.resize(file.number() < 0 ? 0
                                      : ::GetFinalPathNameByHandleW(handleOf(file.number()), resolved.data(),
                                                                    longestPath, 0));
    return resolved.empty() ? path : fs::path(resolved);
}

/// Windows cannot replace a file that is open, so the lock is a second file that only one process can open.
FileLock lockHelperFile(const fs::path& helper, const fs::path& name) {
    const auto lock = std::make_shared<Descriptor>();
    waitForSuccess(name, [&] {
        *lock = tryToOpen(helper, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
        return lock->number() >= 0;
    });
    return lock;
}

/// A console gives text as UTF-16.
std::size_t readConsole(HANDLE console, std::span<char> buffer) {
    std::wstring typed(buffer.size() / 3, L'\0');
    DWORD count = 0;
    constexpr wchar_t controlZ = 26;
    if (::ReadConsoleW(console, typed.data(), static_cast<DWORD>(typed.size()), &count, nullptr) == 0 ||
        typed.front() == controlZ) {
        return 0;
    }
    return static_cast<std::size_t>(::WideCharToMultiByte(CP_UTF8, 0, typed.data(), static_cast<int>(count),
                                                          buffer.data(), static_cast<int>(buffer.size()),
                                                          nullptr, nullptr));
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::_close(number_);
    }
}

Descriptor openFile(const fs::path& path, Access access) {
    Descriptor file = access == Access::read ? tryToOpen(path, GENERIC_READ, shareEverything, OPEN_EXISTING)
                      : access == Access::write
                          ? tryToOpen(path, GENERIC_WRITE, shareEverything, OPEN_EXISTING)
                          : tryToOpen(path, FILE_APPEND_DATA, shareEverything, OPEN_ALWAYS);
    if (file.number() < 0) {
        const DWORD error = ::GetLastError();
        const std::string_view action = access == Access::read ? "read" : "write";
        std::error_code isMissing;
        fs::is_directory(path, isMissing) ? failOnFile(path, action, std::errc::is_a_directory)
                                          : failOnWindowsError(path, action, error);
    }
    return file;
}

Descriptor openScratchFile() {
    std::array<wchar_t, MAX_PATH> name{};
    ::GetTempFileNameW(fs::temp_directory_path().c_str(), L"sat", 0, name.data());
    Descriptor file =
        tryToOpen(name.data(), GENERIC_READ | GENERIC_WRITE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
    if (file.number() < 0) {
        failOnWindowsError("a temporary file", "open");
    }
    return file;
}

std::FILE* openCFile(const fs::path& path) {
    return ::_wfopen(path.c_str(), L"rbN");
}

std::size_t readSome(int descriptor, std::span<char> buffer, const fs::path& name) {
    if (isTerminal(descriptor)) {
        return readConsole(handleOf(descriptor), buffer);
    }
    DWORD count = 0;
    const auto most = static_cast<DWORD>(std::min(buffer.size(), largestTransfer));
    if (::ReadFile(handleOf(descriptor), buffer.data(), most, &count, nullptr) == 0 &&
        ::GetLastError() != ERROR_BROKEN_PIPE) {
        failOnWindowsError(name, "read");
    }
    return count;
}

void writeAll(int descriptor, std::string_view bytes, const fs::path& name) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto most = static_cast<DWORD>(std::min(bytes.size(), largestTransfer));
        if (::WriteFile(handleOf(descriptor), bytes.data(), most, &written, nullptr) == 0) {
            failOnWindowsError(name, "write");
        }
    }
}

void seekTo(int descriptor, std::uint64_t offset) {
    ::_lseeki64(descriptor, static_cast<std::int64_t>(offset), SEEK_SET);
}

void truncateAt(int descriptor, std::uint64_t size, const fs::path& name) {
    seekTo(descriptor, size);
    if (::SetEndOfFile(handleOf(descriptor)) == 0) {
        failOnWindowsError(name, "write");
    }
}

bool isTerminal(int descriptor) {
    DWORD mode = 0;
    return ::GetConsoleMode(handleOf(descriptor), &mode) != 0;
}

bool hasThreads() {
    return true;
}

FileLock lockFile(const fs::path& path) {
    return lockHelperFile(helperFileFor(destinationOf(path), "lock"), path);
}

bool isStream(const fs::path& path) {
    const std::string name = foldCase(path.string());
    return name == "nul" || name == "con" || name.starts_with(R"(\\.\)");
}

Descriptor openStream(const fs::path& path) {
    return openFile(path, Access::write);
}

bool isReadOnly(const fs::path& path) {
    const DWORD attributes = ::GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

void requireWritable(const fs::path& path) {
    if (isStream(path)) {
        return;
    }
    rejectFolderOrReadOnly(path);
    if (std::error_code isMissing;
        path.has_parent_path() && !fs::is_directory(path.parent_path(), isMissing)) {
        failOnFile(path, "write", std::errc::no_such_file_or_directory);
    }
}

FileLock replaceFile(const fs::path& path, std::string_view bytes) {
    requireWritable(path);
    if (writeIfStream(path, bytes)) {
        return nullptr;
    }
    const fs::path target = destinationOf(path);
    const FileLock onlyWriter = lockHelperFile(helperFileFor(target, "writing"), path);
    const fs::path temporary = helperFileFor(target, "tmp");
    try {
        {
            const Descriptor file = tryToOpen(temporary, GENERIC_WRITE, 0, CREATE_ALWAYS);
            if (file.number() < 0) {
                failOnWindowsError(path, "write");
            }
            writeAll(file.number(), bytes, path);
            if (::FlushFileBuffers(handleOf(file.number())) == 0) {
                failOnWindowsError(path, "write");
            }
        }
        waitForSuccess(path, [&] {
            return ::MoveFileExW(temporary.c_str(), target.c_str(),
                                 MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
        });
    } catch (const FileError&) {
        ::DeleteFileW(temporary.c_str());
        throw;
    }
    return nullptr;
}

void makeFolders(const fs::path& folder) {
    makeFoldersWithoutSync(folder);
}

bool matchesGlob(const std::string& glob, const std::string& name) {
    return matchesWithStars(glob, name);
}

}  // namespace satchel::core
