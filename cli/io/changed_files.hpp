#pragma once

#include <mutex>

#include "base/text.hpp"
#include "io/status.hpp"

namespace satchel::core::cli {

/// An exit of 2 changed nothing, or says what it did: if an error ends this object's life, it tells of the
/// files that were changed by then. Threads may share one.
class ChangedFiles {
public:
    ChangedFiles() = default;
    ChangedFiles(const ChangedFiles&) = delete;
    ChangedFiles& operator=(const ChangedFiles&) = delete;
    ~ChangedFiles();

    void noteWritten(const std::string& path) { note(path + " was written"); }
    void noteDeleted(const std::string& path) { note(path + " was deleted"); }

private:
    void note(std::string change);

    std::mutex mutex_;
    Words changes_;
};

}  // namespace satchel::core::cli
