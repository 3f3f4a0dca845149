#pragma once

#include <mutex>

#include "base/system.hpp"
#include "commands/commands.hpp"
#include "environment/task_opener.hpp"
#include "evaluation/episode.hpp"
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
    };

    struct Task {
        PlayId play;
        Environment environment;
        ResultHash hash;
    };

    /// Opens every task and checks its labels. Throws FileError, naming the line of the first faulty task.
    /// `-` is standard input.
    TaskFile(const std::string& path, const TaskOpener& opener, Shard shard, std::size_t repeats = 1);

    /// Null if the file has no such task.
    const Entry* find(std::string_view id) const;
    /// Throws ResultMismatch, with the advice, if the result is of another task than the entry's.
    void requireSameTask(const TaskResult& result, const Entry& entry, std::string_view advice) const;
    /// The number of plays in the shard, with every repeat.
    std::size_t countPlays() const;
    /// Takes a play off the list of those to be played. Returns false if the play was not on it.
    bool markDone(const Entry& entry, std::size_t repeat);

    /// Opens the task of the shard's next play that is not done yet. Thread-safe.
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
    std::size_t repeats_;
    /// The line that was read last, and its text.
    std::uint32_t line_ = 0;
    std::string text_;
    /// Has an entry for each repeat of each line, counting from line 1.
    std::vector<bool> isToBePlayed_;
    /// The first entry of `isToBePlayed_` that `next` has not passed.
    std::size_t nextPlay_ = 0;
};

/// Returns the opener for a task file and its `--scene`, which may be empty. Throws UsageError.
TaskOpener openerForTaskFile(const std::string& tasks, const std::string& base);

}  // namespace satchel::core::cli
