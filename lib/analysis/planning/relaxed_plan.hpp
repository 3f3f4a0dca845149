#pragma once

#include "planning/search_tree.hpp"
#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// No search looks for a plan with more steps than this.
inline constexpr Amount longestPlan = 1'000'000;

struct PlannedAction {
    /// An index into `Relaxation::actions`.
    std::size_t action = 0;
    /// How many times the action runs in this one step, such as the count of a `buy`.
    Amount times = 1;
    /// The items that the real move should spend, most preferred first. The list matters when several items
    /// can meet a need, as in a recipe that takes any wood. Otherwise the list may be empty.
    std::vector<ItemId> preferred = {};
};

/// The result of `searchForward` or `searchBackward`.
struct RelaxedSearchResult {
    SearchOutcome ending = SearchOutcome::gaveUp;
    /// A lower bound on the number of steps in any plan.
    std::size_t bound = 0;
    std::optional<std::vector<PlannedAction>> plan = {};
};

/// A quantity and an amount of it. A payment is a QuantityAmount that is spent to meet a need. A payment for
/// an `anyOf` need names the member that is really spent, such as oak for "any wood".
using QuantityAmount = std::pair<QuantityId, Amount>;

/// Updates `amounts` for `times` runs of the action: subtracts the payments, and adds the action's gains
/// `times` times. The payments must already be the totals for all runs.
void applyAction(const Relaxation& relaxation, const RelaxedAction& action, Amount times,
                 std::span<const QuantityAmount> payments, std::vector<Amount>& amounts);

/// Returns the value for `PlannedAction::preferred` that makes the real move spend the items in `payments`.
/// `amounts` is the state before the action. The list is empty if the player has no choice of items to spend.
std::vector<ItemId> preferenceFor(const Relaxation& relaxation, const RelaxedAction& action,
                                  std::span<const QuantityAmount> payments, std::span<const Amount> amounts);

}  // namespace satchel::core
