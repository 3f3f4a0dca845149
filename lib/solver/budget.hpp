#pragma once

#include <chrono>

#include "solver/solver.hpp"

namespace satchel::core {

/// Counts the states of one search against its limits, and reports its progress.
class Budget {
public:
    explicit Budget(const SearchLimits& limits) : limits_(limits) {}

    /// Gives whether there is room for one more state, at this distance from the start.
    bool spend(std::size_t depth) {
        constexpr std::size_t statesBetweenChecks = 256;
        if (++states_ % statesBetweenChecks == 0) {
            isLate_ = limits_.time && std::chrono::steady_clock::now() - start_ > *limits_.time;
            if (limits_.onProgress) {
                limits_.onProgress(states_, depth);
            }
        }
        return !isSpent();
    }

    bool isSpent() const { return isLate_ || states_ > std::min(limits_.states, end_); }

    /// From now on, there is room for only this fraction of the limit.
    void narrowTo(std::size_t oneIn) { end_ = states_ + limits_.states / oneIn; }

private:
    const SearchLimits& limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t states_ = 0;
    std::size_t end_ = std::numeric_limits<std::size_t>::max();
    bool isLate_ = false;
};

}  // namespace satchel::core
