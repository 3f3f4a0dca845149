#pragma once

#include <mutex>

#include "base/system.hpp"
#include "commands/commands.hpp"
#include "environment/task_opener.hpp"
#include "evaluation/result_hashes.hpp"
#include "io/lines.hpp"

namespace satchel::core::cli {

/// A file of tasks, one to a line, which is read once to check it and once to play it. It keeps a few bytes
/// for each.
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

    /// Opens every task, and checks its labels. Throws FileError, naming the line of the first that is
    /// faulty. `-` is standard input.
    TaskFile(const std::string& path, const TaskOpener& opener, Shard shard);

    /// Null if the file has no such task.
    Entry* find(std::string_view id);
    std::size_t countInShard() const;
    const std::string& name() const { return name_; }

    /// The next of the shard that is not done. Threads may call it.
    std::optional<Task> next();

private:
    Task open(std::string_view text, std::uint32_t line, Words& warnings) const;
    void rejectRepeatedIds() const;

    std::string name_;
    const TaskOpener& opener_;
    mutable TaskHasher hasher_;
    std::uint32_t fileNumber_;
    /// The file or, if that cannot be read twice, a copy.
    Descriptor file_;
    /// By id.
    std::vector<Entry> entries_;

    std::mutex mutex_;
    std::optional<LineReader> lines_;
    std::uint32_t line_ = 0;
    /// By line.
    std::vector<bool> isToBePlayed_;
};

}  // namespace satchel::core::cli
