#include "batch/session_pool.hpp"

namespace satchel::core {
namespace {

/// Gives the session to `episode`, after storing the state of the episode that had the session.
void handOver(SessionPool::SharedSession& shared, SessionPool::Episode& episode) {
    if (SessionPool::Episode* previous = std::exchange(shared.occupant, &episode);
        previous != nullptr && previous != &episode) {
        previous->world->second = shared.session.world().checkpoint();
        previous->progress = std::move(shared.session.progress);
    }
}

}  // namespace

void SessionPool::leave(Episode& episode) {
    SharedSession& shared = *std::exchange(episode.home, nullptr);
    Timeline::Checkpoints& checkpoints = shared.session.timeline().checkpoints;
    checkpoints.erase(episode.world);
    if (checkpoints.empty()) {
        sessionByTask_.erase(episode.task);
    } else if (shared.occupant == &episode) {
        shared.occupant = nullptr;
    }
}

SessionPool::SharedSession& SessionPool::start(Episode& episode, std::size_t task, const Session& original) {
    if (episode.home != nullptr && episode.task != task) {
        leave(episode);
    }
    if (episode.home == nullptr) {
        auto found = sessionByTask_.find(task);
        if (found == sessionByTask_.end()) {
            found = sessionByTask_.emplace(task, SharedSession{original.independentCopy()}).first;
            found->second.session.explains = false;
        }
        episode.task = task;
        episode.home = &found->second;
        episode.world = episode.home->session.timeline()
                            .checkpoints.try_emplace(std::to_string(++checkpointsMade_))
                            .first;
    }
    handOver(*episode.home, episode);
    Session& session = episode.home->session;
    session.reset();
    session.timeline().forgetSteps(session.world());
    return *episode.home;
}

SessionPool::SharedSession& SessionPool::resume(Episode& episode) {
    SharedSession& shared = *episode.home;
    if (shared.occupant != &episode) {
        handOver(shared, episode);
        shared.session.world().restore(episode.world->second);
        shared.session.timeline().forgetSteps(shared.session.world());
        shared.session.progress = std::move(episode.progress);
    }
    return shared;
}

}  // namespace satchel::core
