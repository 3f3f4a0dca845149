#pragma once

#include "environment/task_opener.hpp"
#include "solver/solver.hpp"
#include "tasks/catalog_task.hpp"

namespace satchel::core {

struct TaskOptions {
    std::uint64_t seed = 0;
    /// The range of `optimal`; by default 3 to 10 in invented worlds, and 1 to 10 over a catalog.
    std::optional<Range> length;
    /// The fraction of the tasks that are impossible.
    double impossible = 0;
};

/// Makes tasks. Each has a plan and a proved `optimal`, or is proved impossible. Threads may share a
/// generator.
class TaskGenerator {
public:
    /// Tasks are laid over the opener's base scene or, if there is none, set in invented worlds. Throws
    /// FileError, and a StepError if the options or the base allow no task.
    TaskGenerator(TaskOpener opener, const TaskOptions& options);

    /// Returns a line of a task file, which depends only on the options and the index. Throws the error
    /// `limit` if the catalog has no task of the requested length.
    Value make(std::size_t index) const;

private:
    /// Returns nothing for a draft that does not load, for example because the bag is too small for its
    /// contents.
    std::optional<Solution> prove(const Value& scene) const;
    Value withTask(Value scene, std::size_t index, const Solution& solution) const;

    TaskOpener opener_;
    Range length_;
    double impossible_;
    std::optional<CatalogTasks> catalog_;
    /// A string that identifies the options.
    std::string key_;
    std::string idPrefix_;
};

}  // namespace satchel::core
