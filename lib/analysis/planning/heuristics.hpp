#pragma once

#include "planning/cheapest_achievers.hpp"
#include "planning/state_equation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Estimates the number of steps from a relaxed state to the goal, and finds the actions and quantities that
/// matter on the way. In each method, `amounts` is the state: the amount of each quantity.
class GoalDistanceEstimator {
public:
    GoalDistanceEstimator(const Relaxation& relaxation, const StateEquation& equation)
        : relaxation_(relaxation),
          equation_(equation),
          producers_(relaxation.producers()),
          achievers_(relaxation) {}

    /// An admissible heuristic, which never overestimates. The result is the cost of the actions that every
    /// plan must contain (action landmarks), plus an estimate of the remaining cost that counts only the
    /// costliest need of each action (h_max). The landmarks cost 0 in that estimate, so that they are not
    /// counted twice. Returns nothing if the goal is found to be unreachable.
    std::optional<Amount> lowerBound(std::span<const Amount> amounts);
    /// An inadmissible heuristic, which is usually more accurate than `lowerBound` but may overestimate. The
    /// result is the cost of a rough plan that meets each need with the cheapest action, where an action's
    /// cost includes the sum of the costs of its needs (h_add; see CheapestAchievers). Returns nothing if the
    /// goal is found to be unreachable.
    std::optional<Amount> guess(std::span<const Amount> amounts);
    /// Returns the indexes of some action landmarks, which are actions that every plan from this state
    /// contains.
    std::vector<std::size_t> forcedActions(std::span<const Amount> amounts);

    /// Returns one flag for each quantity. The flag is set if gaining more of the quantity could still help
    /// to reach the goal. For example, a tool is normally not flagged once the player holds it. Pass
    /// `mayLose` as true if the player may have to drop items. The tool then stays flagged, because the
    /// player may need to get it again.
    const std::vector<std::uint8_t>& wanted(std::span<const Amount> amounts, bool mayLose);

private:
    const Relaxation& relaxation_;
    const StateEquation& equation_;
    std::vector<std::vector<std::size_t>> producers_;
    CheapestAchievers achievers_;
    std::vector<StateEquation::Posting> posted_;
    std::vector<std::uint8_t> isWanted_;
};

}  // namespace satchel::core
