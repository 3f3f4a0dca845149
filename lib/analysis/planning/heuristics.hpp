#pragma once

#include "planning/balance_model.hpp"
#include "planning/cheapest_achievers.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Heuristics for the distance from a relaxed state to the goal. Each returns nothing if the goal is
/// unreachable.
class Heuristics {
public:
    Heuristics(const Relaxation& relaxation, const BalanceModel& balanceModel)
        : relaxation_(relaxation),
          balanceModel_(balanceModel),
          producers_(relaxation.producers()),
          achievers_(relaxation) {}

    /// An admissible heuristic: the cost of the actions that every plan needs (action landmarks), plus h_max
    /// with those actions made free.
    std::optional<Amount> lowerBound(std::span<const Amount> amounts);
    /// A closer but inadmissible heuristic: the cost of a plan that meets each need by its cheapest achiever
    /// under h_add.
    std::optional<Amount> guess(std::span<const Amount> amounts);
    /// Returns action landmarks: actions that every plan from this state contains.
    std::vector<std::size_t> forcedActions(std::span<const Amount> amounts);

    /// Returns a flag for each quantity, which is set if more of the quantity could still help to reach the
    /// goal. Set `mayLose` if the player may have to drop items. An item that actions require but do not
    /// spend is then flagged even while the player holds enough copies.
    const std::vector<std::uint8_t>& wanted(std::span<const Amount> amounts, bool mayLose);

private:
    const Relaxation& relaxation_;
    const BalanceModel& balanceModel_;
    std::vector<std::vector<std::size_t>> producers_;
    CheapestAchievers achievers_;
    std::vector<BalanceModel::Posting> posted_;
    std::vector<std::uint8_t> isWanted_;
};

}  // namespace satchel::core
