#include "batch/workers.hpp"

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <utility>

namespace satchel::core {

struct Workers::Board {
    /// The number of jobs that no thread has taken yet. A negative value tells the workers to exit.
    std::atomic<int> untaken = 0;
    std::atomic<std::size_t> unfinished = 0;

    const std::function<void(std::size_t)>* job = nullptr;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure;

    void takeJobs() {
        for (int left = untaken; left > 0;) {
            if (untaken.compare_exchange_weak(left, left - 1)) {
                runJob(static_cast<std::size_t>(--left));
            }
        }
    }

    void runJob(std::size_t index) {
        try {
            (*job)(index);
        } catch (...) {
            if (!hasFailed.exchange(true)) {
                failure = std::current_exception();
            }
        }
        --unfinished;
    }

    void work() {
        // Spin for a while before sleeping: waking a thread takes longer than a batch of steps, and the next
        // batch usually comes soon.
        constexpr std::chrono::microseconds patience(200);
        while (untaken >= 0) {
            takeJobs();
            const auto bedtime = std::chrono::steady_clock::now() + patience;
            while (untaken == 0 && std::chrono::steady_clock::now() < bedtime) {
                std::this_thread::yield();
            }
            untaken.wait(0);
        }
    }
};

Workers::Workers(std::size_t threads) : board_(std::make_shared<Board>()) {
    for (std::size_t count = 1; count < threads; ++count) {
        std::thread([board = board_] { board->work(); }).detach();
    }
}

Workers::~Workers() {
    board_->untaken = -1;
    board_->untaken.notify_all();
}

void Workers::run(std::size_t count, const std::function<void(std::size_t)>& job) {
    board_->job = &job;
    board_->unfinished = count;
    board_->untaken = static_cast<int>(count);
    board_->untaken.notify_all();
    board_->takeJobs();
    while (board_->unfinished > 0) {
        std::this_thread::yield();
    }
    if (board_->hasFailed.exchange(false)) {
        std::rethrow_exception(std::exchange(board_->failure, {}));
    }
}

}  // namespace satchel::core
