#pragma once

#include <functional>
#include <memory>

namespace satchel::core {

/// A thread pool for repeated runs of many short jobs. The calling thread works too, and waits only for jobs
/// that have been started, so a run still finishes in a forked process, which has no worker threads.
class Workers {
public:
    /// `threads` includes the calling thread.
    explicit Workers(std::size_t threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `job` for each index below `count`, and rethrows the first exception.
    void run(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    struct Board;

    std::shared_ptr<Board> board_;
};

}  // namespace satchel::core
