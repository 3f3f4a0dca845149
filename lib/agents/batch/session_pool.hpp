#pragma once

#include <unordered_map>

#include "batch/sight.hpp"

namespace satchel::core {

/// Lets episodes of the same task take turns in one session. A waiting episode is only a checkpoint, so the
/// indexes and scratch space of the session stay in the processor's cache. One thread uses a pool at a time.
class SessionPool {
public:
    struct SharedSession;

    /// An episode must stay at one address, and with one pool, because its checkpoint has meaning only in
    /// the session that made the checkpoint.
    struct Episode {
        std::size_t task = 0;
        /// Null until the episode first starts.
        SharedSession* home = nullptr;
        /// The episode's state while another episode has the session. The session's timeline holds the
        /// checkpoint, so that the session does not free the data that the checkpoint uses.
        Timeline::Checkpoints::iterator world;
        TaskProgress progress;
    };

    struct SharedSession {
        Session session;
        Sight sight = {};
        /// The episode whose state the session has now, if any.
        Episode* occupant = nullptr;
    };

    /// Starts the episode afresh. `original` is the session of the task with the index `task`.
    SharedSession& start(Episode& episode, std::size_t task, const Session& original);
    /// Puts the episode's state into its session. Requires an episode that has started.
    static SharedSession& resume(Episode& episode);

private:
    void leave(Episode& episode);

    /// Has an entry for each task that an episode is playing.
    std::unordered_map<std::size_t, SharedSession> sessionByTask_;
    std::size_t checkpointsMade_ = 0;
};

}  // namespace satchel::core
