#pragma once

#include "planning/budget.hpp"

#include <cstdint>
#include <vector>

namespace satchel::core {

/// Finds loops among exchanges by removing one account at a time: each exchange that spends it is joined with
/// each that gives it. In a game's economy that keeps them few, and the arithmetic is exact.
struct LoopProblem {
    using Account = std::uint32_t;
    /// By account.
    using Changes = std::vector<std::pair<Account, std::int64_t>>;

    std::vector<Changes> exchanges;
    /// For each account, whether ending with more of it counts as a gain.
    std::vector<bool> counts;
    /// Those that only say which copy serves an ingredient. Loops that share no other are not one.
    std::vector<bool> isAChoice;
    /// It is removed last.
    Account coins = 0;
};

/// Exchanges, each with how often it is made, what gives before what spends.
using Loop = std::vector<std::pair<std::size_t, std::int64_t>>;

struct Loops {
    /// No two share an exchange.
    std::vector<Loop> found;
    /// Whether every other loop shares one with these.
    bool isComplete = true;
};

/// Those that gain in an account that counts, and lose in none. Exchanges that are marked as used are left
/// out, and it marks those of its loops.
Loops findLoops(const LoopProblem& problem, std::vector<bool>& isUsed, Budget& budget);

}  // namespace satchel::core
