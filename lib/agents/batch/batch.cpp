#include "batch/batch.hpp"

namespace satchel::core {

namespace {

/// A pool is one job for a thread. There are enough pools to share the work evenly among a few threads.
constexpr std::size_t usualPools = 32;

}  // namespace

Batch::Batch(std::vector<Session> tasks, std::size_t episodes, std::size_t threads)
    : tasks_(std::move(tasks)),
      census_(tasks_),
      actions_(census_, tasks_.front()),
      observations_(census_, tasks_),
      episodes_(episodes),
      pools_(std::min(episodes, std::max(usualPools, threads))),
      workers_(std::min(threads, episodes)) {}

template <class Visit>
void Batch::forEachEpisode(Visit visit) {
    workers_.run(pools_.size(), [&](std::size_t pool) {
        const std::size_t end = (pool + 1) * size() / pools_.size();
        for (std::size_t index = pool * size() / pools_.size(); index < end; ++index) {
            visit(index, pools_[pool]);
        }
    });
}

void Batch::report(std::size_t index, SessionPool::SharedSession& shared, const Frame& frame) const {
    const Episode& episode = episodes_[index];
    Session& session = shared.session;
    const auto rowOf = [&](auto table, const Words& columns) {
        return table.subspan(index * columns.size(), columns.size());
    };
    shared.sight.fill(census_, session.world(), session.player());
    observations_.fill(session, episode.task, shared.sight, rowOf(frame.observations, observationNames()));
    actions_.fillMask(session, shared.sight, rowOf(frame.masks, actionNames()));
    frame.rewards[index] = session.progress.reward;
    frame.terminated[index] = session.progress.isTerminated();
    frame.truncated[index] = session.progress.isTruncated();
    frame.won[index] = session.progress.outcome == TaskOutcome::won;
    frame.tasks[index] = static_cast<std::int64_t>(episode.task);
}

void Batch::reset(std::span<const Restart> restarts, const Frame& frame) {
    std::vector<const Restart*> byEpisode(size());
    for (const Restart& restart : restarts) {
        if (restart.episode >= size() || restart.task >= tasks_.size()) {
            fail(Code::badArgument, "there are {} environments and {} tasks, each numbered from 0", size(),
                 tasks_.size());
        }
        byEpisode[restart.episode] = &restart;
    }
    if (episodes_.front().home == nullptr && contains(byEpisode, nullptr)) {
        fail(Code::badArgument, "the first reset must be of every environment");
    }
    forEachEpisode([&](std::size_t index, SessionPool& pool) {
        Episode& episode = episodes_[index];
        if (const Restart* restart = byEpisode[index]) {
            episode.dealer = restart->seed ? TaskDealer(*restart->seed) : episode.dealer;
            const std::size_t task = restart->task ? *restart->task : episode.dealer.next(tasks_.size());
            pool.start(episode, task, tasks_[task]);
        }
        report(index, SessionPool::resume(episode), frame);
    });
}

void Batch::step(std::span<const std::int64_t> actions, const Frame& frame) {
    if (!std::ranges::all_of(episodes_, [](const Episode& episode) { return episode.home != nullptr; })) {
        fail(Code::badArgument, "call reset before step");
    }
    if (actions.size() != size()) {
        fail(Code::badArgument, "there must be {} actions, one for each environment, not {}", size(),
             actions.size());
    }
    for (const std::int64_t action : actions) {
        if (action < 0 || action >= std::ssize(actionNames())) {
            fail(Code::badArgument, "an action must be from 0 to {}, not {}", actionNames().size() - 1,
                 action);
        }
    }
    forEachEpisode([&](std::size_t index, SessionPool& pool) {
        Episode& episode = episodes_[index];
        if (Session& session = SessionPool::resume(episode).session; session.progress.outcome) {
            const std::size_t task = episode.dealer.next(tasks_.size());
            pool.start(episode, task, tasks_[task]);
        } else {
            session.progress.reward = 0;
            session.run(actions_.step(static_cast<std::size_t>(actions[index])), Role::player);
            judgeTask(session, session.turns());
        }
        report(index, *episode.home, frame);
    });
}

}  // namespace satchel::core
