#pragma once

#include <mutex>

#include "base/system.hpp"
#include "commands/commands.hpp"
#include "environment/task_opener.hpp"
#include "evaluation/result_hashes.hpp"
#include "io/lines.hpp"

namespace satchel::core::cli {

/// A file with one task on each line. It is read twice: once to check the tasks and once to play them. Only a
/// few bytes for each task stay in memory.
class TaskFile {
public:
    struct Entry {
        std::uint64_t idHash;
        ResultHash hash;
        std::uint32_t line;
        bool isInShard;
        bool isDone = false;
    };

    struct Task {
        std::string id;
        Environment environment;
        ResultHash hash;
    };

    /// Opens every task and checks its labels. Throws FileError, naming the line of the first faulty task.
    /// `-` is standard input.
    TaskFile(const std::string& path, const TaskOpener& opener, Shard shard);

    /// Null if the file has no such task.
    Entry* find(std::string_view id);
    std::size_t countInShard() const;
    const std::string& name() const { return name_; }

    /// Returns the shard's next task that is not done yet. Thread-safe.
    std::optional<Task> next();

private:
    Task open(std::string_view text, std::uint32_t line, Words& warnings) const;
    void rejectRepeatedIds() const;

    std::string name_;
    const TaskOpener& opener_;
    mutable TaskHasher hasher_;
    std::uint32_t fileNumber_;
    /// The task file or, if the file cannot be read twice, a copy of it.
    Descriptor file_;
    /// Sorted by the hash of the id.
    std::vector<Entry> entries_;

    std::mutex mutex_;
    std::optional<LineReader> lines_;
    std::uint32_t line_ = 0;
    /// Indexed by line.
    std::vector<bool> isToBePlayed_;
};

}  // namespace satchel::core::cli
