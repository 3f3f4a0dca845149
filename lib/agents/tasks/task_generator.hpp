#pragma once

#include "environment/task_opener.hpp"
#include "solver/solver.hpp"
#include "tasks/catalog_task.hpp"

namespace satchel::core {

struct TaskOptions {
    std::uint64_t seed = 0;
    /// The range of `optimal`; by default 3 to 10 in invented worlds, and 1 to 10 over a catalog.
    std::optional<Range> length;
    /// The share that cannot be done.
    double impossible = 0;
};

/// Makes tasks, each with a proved `optimal` and a plan, or proved impossible. Threads may share one.
class TaskGenerator {
public:
    /// Over the opener's base or, without one, in invented worlds. Throws a StepError for options or a base
    /// that give no task, and FileError.
    TaskGenerator(TaskOpener opener, const TaskOptions& options);

    /// A line of a task file, which depends on nothing but the options and the index. Throws the error
    /// `limit` if the catalog has none of that length.
    Value make(std::size_t index) const;

private:
    /// Nothing for a draft that does not load, as when the bag is too small for it.
    std::optional<Solution> prove(const Value& scene) const;
    Value withTask(Value scene, std::size_t index, const Solution& solution) const;

    TaskOpener opener_;
    Range length_;
    double impossible_;
    std::optional<CatalogTasks> catalog_;
    /// Stands for the options.
    std::string key_;
    std::string idPrefix_;
};

}  // namespace satchel::core
