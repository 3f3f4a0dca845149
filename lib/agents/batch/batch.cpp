#include "batch/batch.hpp"

namespace satchel::core {

Batch::Batch(std::vector<Session> tasks, std::size_t episodes, std::size_t threads)
    : tasks_(std::move(tasks)),
      census_(tasks_),
      actions_(census_, tasks_.front()),
      observations_(census_, tasks_),
      episodes_(episodes),
      workers_(std::min(threads, episodes)) {}

void Batch::start(Episode& episode, std::size_t task) const {
    if (episode.session && episode.task == task) {
        episode.session->reset();
        episode.session->timeline().forgetSteps(episode.session->world());
        return;
    }
    episode.session = tasks_[task].independentCopy();
    episode.session->explains = false;
    episode.task = task;
}

void Batch::report(std::size_t index, const Frame& frame) {
    Episode& episode = episodes_[index];
    Session& session = *episode.session;
    const auto rowOf = [&](auto table, const Words& columns) {
        return table.subspan(index * columns.size(), columns.size());
    };
    episode.sight.fill(census_, session.world(), session.player());
    observations_.fill(session, episode.task, episode.sight, rowOf(frame.observations, observationNames()));
    actions_.fillMask(session, episode.sight, rowOf(frame.masks, actionNames()));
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
    if (!episodes_.front().session && contains(byEpisode, nullptr)) {
        fail(Code::badArgument, "the first reset must be of every environment");
    }
    workers_.run(size(), [&](std::size_t index) {
        if (const Restart* restart = byEpisode[index]) {
            Episode& episode = episodes_[index];
            episode.dealer = restart->seed ? TaskDealer(*restart->seed) : episode.dealer;
            start(episode, restart->task ? *restart->task : episode.dealer.next(tasks_.size()));
        }
        report(index, frame);
    });
}

void Batch::step(std::span<const std::int64_t> actions, const Frame& frame) {
    if (!std::ranges::all_of(episodes_, [](const Episode& episode) { return episode.session.has_value(); })) {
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
    workers_.run(size(), [&](std::size_t index) {
        Episode& episode = episodes_[index];
        if (Session& session = *episode.session; session.progress.outcome) {
            start(episode, episode.dealer.next(tasks_.size()));
        } else {
            session.progress.reward = 0;
            session.run(actions_.step(static_cast<std::size_t>(actions[index])), Role::player);
            judgeTask(session, session.turns());
        }
        report(index, frame);
    });
}

}  // namespace satchel::core
