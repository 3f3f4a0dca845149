#pragma once

#include "batch/action_table.hpp"
#include "batch/observation_table.hpp"
#include "batch/session_pool.hpp"
#include "batch/task_dealer.hpp"
#include "batch/workers.hpp"

namespace satchel::core {

/// Many episodes of tasks over one catalog, stepped together by action index. Each episode has its own seed,
/// so the results do not depend on the threads.
class Batch {
public:
    /// The output buffers of a call. Each has a row or an entry for each episode.
    struct Frame {
        std::span<float> observations;
        std::span<bool> masks;
        std::span<double> rewards;
        std::span<bool> terminated;
        std::span<bool> truncated;
        std::span<bool> won;
        std::span<std::int64_t> tasks;
    };

    struct Restart {
        std::size_t episode = 0;
        /// Without a seed, the episode goes on picking tasks from its previous seed.
        std::optional<std::string> seed;
        std::optional<std::size_t> task;
    };

    /// Each task must have a player, a goal and a step limit. Throws a StepError.
    Batch(std::vector<Session> tasks, std::size_t episodes, std::size_t threads);

    std::size_t size() const { return episodes_.size(); }
    const Words& actionNames() const { return actions_.names(); }
    const Words& observationNames() const { return observations_.names(); }

    // When `reset` or `step` throws the error `bad-argument`, the call has changed nothing.
    void reset(std::span<const Restart> restarts, const Frame& frame);
    /// An episode that has ended ignores its action and restarts.
    void step(std::span<const std::int64_t> actions, const Frame& frame);

private:
    struct Episode : SessionPool::Episode {
        TaskDealer dealer;
    };

    /// Calls `visit(index, pool)` for each episode, with the pool that the episode always uses.
    template <class Visit>
    void forEachEpisode(Visit visit);
    void report(std::size_t index, SessionPool::SharedSession& shared, const Frame& frame) const;

    const std::vector<Session> tasks_;
    const CensusOfTasks census_;
    const ActionTable actions_;
    const ObservationTable observations_;
    std::vector<Episode> episodes_;
    std::vector<SessionPool> pools_;
    Workers workers_;
};

}  // namespace satchel::core
