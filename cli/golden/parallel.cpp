#include "golden/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <vector>

#include "base/system.hpp"

namespace satchel::core::cli {

void forEachInParallel(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish) {
    std::atomic<std::size_t> nextToStart = 0;
    std::mutex finishing;
    std::vector<bool> isDone(count);
    std::size_t nextToFinish = 0;
    const auto takeTurns = [&] {
        try {
            for (std::size_t index = nextToStart++; index < count; index = nextToStart++) {
                work(index);
                const std::scoped_lock lock(finishing);
                isDone[index] = true;
                while (nextToFinish < count && isDone[nextToFinish]) {
                    finish(nextToFinish++);
                }
            }
        } catch (...) {
            nextToStart = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    while (hasThreads() && helpers.size() + 1 < std::min(jobs, count)) {
        helpers.push_back(std::async(std::launch::async, takeTurns));
    }
    takeTurns();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

}  // namespace satchel::core::cli
