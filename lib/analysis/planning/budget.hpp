#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>

namespace satchel::core {

struct SearchLimits {
    /// The default time limit, chosen so that loading and searching together end within a minute.
    static constexpr std::chrono::seconds usualTime{50};
    static constexpr std::size_t usualStates = 500'000;

    std::size_t states = usualStates;
    std::optional<std::chrono::duration<double>> time = usualTime;
    /// Called about every 50 ms with the number of states seen so far and the length of the plans being
    /// tried. The callback may throw.
    std::function<void(std::size_t, std::size_t)> onProgress = {};
    /// If this is false, the search stops at the first plan that it finds.
    bool wantsShortest = true;
    /// If this is true, only the stages that search the relaxation for a proof are run. Fewer goals are then
    /// settled, but a failure is much cheaper.
    bool triesOnlyRelaxedProofs = false;
};

struct OutOfTime : std::exception {};

/// Counts the states of all the stages of one search against its limits, and reports its progress.
class Budget {
public:
    explicit Budget(SearchLimits limits) : limits_(std::move(limits)), stageEnd_(limits_.states) {}

    std::size_t total() const { return limits_.states; }
    std::size_t spent() const { return states_; }
    std::optional<std::chrono::duration<double>> timeLeft() const {
        return limits_.time ? std::optional(*limits_.time - (std::chrono::steady_clock::now() - start_))
                            : std::nullopt;
    }
    /// Lets the next stage of the search visit this many more states, within the overall limit.
    void allow(std::size_t states) { stageEnd_ = std::min(states_ + states, limits_.states); }
    bool isSpent() const { return states_ >= stageEnd_; }

    /// Counts a new state. `depth` is the plan length to show in progress reports.
    void countState(std::size_t depth) {
        ++states_;
        depth_ = depth;
    }

    /// Charges the budget a fraction of a state for trying one move. Moves that reach no new state therefore
    /// also use up the budget. Throws OutOfTime if the time limit has passed.
    void countTrial() {
        constexpr std::size_t trialsWorthAState = 64;
        states_ += ++trials_ % trialsWorthAState == 0 ? 1U : 0U;
        checkTime();
    }

    /// Throws OutOfTime if the time limit has passed. Otherwise calls `onProgress` if a report is due.
    void checkTime() {
        const std::chrono::steady_clock::duration passed = std::chrono::steady_clock::now() - start_;
        if (limits_.time && passed > *limits_.time) {
            throw OutOfTime();
        }
        if (limits_.onProgress && passed > nextReport_) {
            nextReport_ = passed + std::chrono::milliseconds(50);
            limits_.onProgress(states_, depth_);
        }
    }

private:
    SearchLimits limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::duration nextReport_{0};
    std::size_t states_ = 0;
    std::size_t trials_ = 0;
    std::size_t depth_ = 0;
    std::size_t stageEnd_;
};

}  // namespace satchel::core
