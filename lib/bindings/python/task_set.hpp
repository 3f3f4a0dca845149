#pragma once

#include "environment/task_opener.hpp"
#include "evaluation/result_hashes.hpp"

namespace satchel::core::python {

/// Opens tasks that build on one base scene. The base is given as a path or as JSON, and each task as JSON.
/// Threads may share a set.
class TaskSet {
public:
    /// `origin` stands in for the file name in messages, and a task's number, from 1, for the line. Throws
    /// FileError.
    TaskSet(const std::string& basePath, const std::string& baseJson, const std::string& origin);

    const TaskOpener& opener() const { return opener_; }
    /// Throws FileError, and adds a line for each warning.
    Environment open(const std::string& task, std::uint32_t line, Words& warnings) const;
    Environment open(const std::string& task, std::uint32_t line) const;
    /// Works like `open`, and also checks the task's labels.
    void check(const std::string& task, std::uint32_t line, Words& warnings) const;
    /// `opened` is what `open` gave for this task.
    ResultHash hashOf(const std::string& task, const Environment& opened) const;

private:
    TaskOpener opener_;
    mutable TaskHasher hasher_;
    std::uint32_t file_;
};

}  // namespace satchel::core::python
