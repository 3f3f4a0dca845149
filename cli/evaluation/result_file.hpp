#pragma once

#include <functional>
#include <stdexcept>

#include "base/system.hpp"
#include "evaluation/task_result.hpp"
#include "schema/documents.hpp"

namespace satchel::core::cli {

/// Why a stored result must not count for this run.
class ResultMismatch : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The file of `eval --out`, which has a line for each task. Killing the process loses no result that was
/// added. The file is locked while it is open.
class ResultFile {
public:
    /// Calls `keeps` for each stored result, and removes the results for which it returns false. Does nothing
    /// if the path is empty. Throws FileError, also if `keeps` throws a ResultMismatch, and then leaves the
    /// file unchanged.
    ResultFile(std::string path, Documents& documents, const std::function<bool(const TaskResult&)>& keeps);

    void add(const TaskResult& result);

private:
    std::string path_;
    FileLock lock_;
    FileLock lockOnReplacement_;
    Descriptor file_;
};

}  // namespace satchel::core::cli
