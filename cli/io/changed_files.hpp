#pragma once

#include <filesystem>
#include <mutex>

#include "base/text.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// Upholds the rule that a command which exits with status 2 either changed nothing or says what it changed.
/// If an exception destroys this object, the destructor lists the files changed so far. Threads may share the
/// object.
class ChangedFiles {
public:
    ChangedFiles() = default;
    ChangedFiles(const ChangedFiles&) = delete;
    ChangedFiles& operator=(const ChangedFiles&) = delete;
    ~ChangedFiles();

    void noteWritten(const std::filesystem::path& path) { note(path.generic_string() + " was written"); }
    void noteDeleted(const std::filesystem::path& path) { note(path.generic_string() + " was deleted"); }

private:
    void note(std::string change);

    std::mutex mutex_;
    Words changes_;
};

}  // namespace satchel::core::cli
