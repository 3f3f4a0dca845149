#pragma once

#include <functional>

#include "base/system.hpp"
#include "evaluation/task_result.hpp"
#include "schema/documents.hpp"

namespace satchel::core::cli {

/// `eval --out`: a line for each task. A kill loses none that was added. It is locked while it is open.
class ResultFile {
public:
    /// Gives `keeps` each result that is there, and takes out those that it does not keep. With an empty path
    /// it does nothing. Throws FileError.
    ResultFile(std::string path, Documents& documents, const std::function<bool(const TaskResult&)>& keeps);

    void add(const TaskResult& result);

private:
    std::string path_;
    Descriptor file_;
};

}  // namespace satchel::core::cli
