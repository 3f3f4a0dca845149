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

/// `eval --out`: a line for each task. A kill loses none that was added. It is locked while it is open.
class ResultFile {
public:
    /// Gives `keeps` each result that is there, and takes out those that it does not keep. With an empty path
    /// it does nothing. Throws FileError, also if `keeps` throws a ResultMismatch, and then changes nothing.
    ResultFile(std::string path, Documents& documents, const std::function<bool(const TaskResult&)>& keeps);

    void add(const TaskResult& result);

private:
    std::string path_;
    Descriptor file_;
};

}  // namespace satchel::core::cli
