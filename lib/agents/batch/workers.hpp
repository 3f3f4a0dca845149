#pragma once

#include <functional>
#include <memory>

namespace satchel::core {

/// Threads that share out many short jobs, again and again. The caller works too and waits only for jobs that
/// have been started, so it still finishes in a forked process, which has none of them.
class Workers {
public:
    /// With the caller's.
    explicit Workers(std::size_t threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `job` for each index below `count`, and throws on the first exception.
    void run(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    struct Board;

    std::shared_ptr<Board> board_;
};

}  // namespace satchel::core
