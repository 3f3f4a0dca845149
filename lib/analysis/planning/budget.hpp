#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>

namespace satchel::core {

struct SolverOptions {
    /// The default time limit, chosen so that loading a scene and searching it take less than a minute in
    /// total.
    static constexpr std::chrono::seconds usualTime{50};
    static constexpr std::size_t usualStates = 500'000;

    std::size_t states = usualStates;
    std::optional<std::chrono::duration<double>> time = usualTime;
    /// A callback that is called about every 50 ms. Its arguments are the number of states counted so far,
    /// and the length of the plans that the search is now trying. The callback may throw.
    std::function<void(std::size_t, std::size_t)> onProgress = {};
    /// If this is false, the search stops at the first plan that it finds.
    bool wantsShortest = true;
    /// If this is true, the solver runs only the stages that search the relaxation and may prove something (a
    /// lower bound or impossibility). The solver then answers fewer goals, but gives up on the others much
    /// sooner.
    bool triesOnlyRelaxedProofs = false;
};

struct OutOfTime : std::exception {};

/// Enforces the SolverOptions and reports progress. All stages of one call of the solver share one
/// SearchBudget, so the limits apply to their total work.
class SearchBudget {
public:
    explicit SearchBudget(SolverOptions limits) : limits_(std::move(limits)), stageEnd_(limits_.states) {}

    std::size_t total() const { return limits_.states; }
    std::size_t spent() const { return states_; }
    std::optional<std::chrono::duration<double>> timeLeft() const {
        return limits_.time ? std::optional(*limits_.time - (std::chrono::steady_clock::now() - start_))
                            : std::nullopt;
    }
    /// Sets the allowance for the next search: `isSpent` becomes true after `states` more states have been
    /// counted, or when the overall limit is reached, whichever comes first.
    void allow(std::size_t states) { stageEnd_ = std::min(states_ + states, limits_.states); }
    bool isSpent() const { return states_ >= stageEnd_; }

    /// Counts a new state. `depth` is the plan length to show in progress reports.
    void countState(std::size_t depth) {
        ++states_;
        depth_ = depth;
    }

    /// Counts one tried move as a fraction of a state, so that a search uses up its budget even if its moves
    /// reach no new states. Also calls `checkTime`, and so may throw OutOfTime.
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
    SolverOptions limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::duration nextReport_{0};
    std::size_t states_ = 0;
    std::size_t trials_ = 0;
    std::size_t depth_ = 0;
    std::size_t stageEnd_;
};

}  // namespace satchel::core
