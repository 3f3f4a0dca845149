#pragma once

#include "environment/task_opener.hpp"
#include "solver/solver.hpp"
#include "tasks/catalog_task.hpp"

namespace satchel::core {

enum class TaskTier : std::uint8_t { easy, hard };
inline constexpr auto taskTierNames = std::to_array<std::string_view>({"default", "hard"});

/// Throws the error `bad-argument` for an unknown name.
TaskTier taskTierCalled(std::string_view name);

struct TaskOptions {
    std::uint64_t seed = 0;
    /// The range of `optimal`; by default 3 to 10 in invented worlds, 1 to 10 over a catalog, and 10 to 18 in
    /// the hard tier.
    std::optional<Range> length;
    /// The fraction of the tasks that are impossible.
    double impossible = 0;
    TaskTier tier = TaskTier::easy;
};

/// Makes tasks. Each has a plan, or is proved impossible. Only a long task of the hard tier may lack a proved
/// `optimal`. Threads may share a generator.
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
    /// Like `prove`, but if the options allow a task without an `optimal`, falls back on a plan for the
    /// narrowed scene.
    std::optional<Solution> planFor(const Draft& draft) const;
    Draft draft(KeyedDice& dice, int length) const;
    Value withTask(Value scene, const Words& milestones, std::size_t index, const Solution& solution) const;
    /// Whether the plan's length is known well enough, and the task is as hard as its tier promises.
    bool meetsTheTier(const Draft& draft, const Solution& solution) const;

    TaskOpener opener_;
    Range length_;
    double impossible_;
    TaskTier tier_;
    std::optional<CatalogTasks> catalog_;
    /// A string that identifies the options.
    std::string key_;
    std::string idPrefix_;
};

}  // namespace satchel::core
