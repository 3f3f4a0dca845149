#pragma once

#include "planning/budget.hpp"

#include <cstdint>
#include <vector>

namespace satchel::core {

/// The input of `findLoops`, which uses Fourier–Motzkin elimination: it removes one account at a time, by
/// combining each exchange that spends the account with each exchange that gives it. In a game's economy the
/// combinations stay few. The arithmetic is exact.
struct LoopProblem {
    using Account = std::uint32_t;
    /// An exchange's changes, sorted by account.
    using Changes = std::vector<std::pair<Account, std::int64_t>>;

    std::vector<Changes> exchanges;
    /// For each account, whether ending with more of it counts as a gain.
    std::vector<bool> counts;
    /// For each exchange, whether it only chooses the copy that serves as an ingredient. Two loops that share
    /// only such exchanges are separate loops.
    std::vector<bool> isAChoice;
    /// The account for coins, which is eliminated last.
    Account coins = 0;
};

/// The exchanges of a loop, each with its number of runs. Producers come before consumers.
using Loop = std::vector<std::pair<std::size_t, std::int64_t>>;

struct Loops {
    /// No two of these loops share an exchange, other than a choice.
    std::vector<Loop> found;
    /// Whether every loop that is not listed shares an exchange with a loop that is.
    bool isComplete = true;
};

/// Finds loops that gain in an account that counts, and lose in no account. It skips the exchanges that
/// `isUsed` marks, and marks the exchanges of the loops that it finds.
Loops findLoops(const LoopProblem& problem, std::vector<bool>& isUsed, SearchBudget& budget);

}  // namespace satchel::core
