#pragma once

#include "planning/search_tree.hpp"
#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// No search looks for a plan with more steps than this.
inline constexpr Amount longestPlan = 1'000'000;

struct PlannedAction {
    std::size_t action = 0;
    /// How many times the action runs in this one step, such as the count of a `buy`.
    Amount times = 1;
    /// The items that the real move should spend, in order. The items that the action uses up completely come
    /// first. The list is empty if the action has no choice of items.
    std::vector<ItemId> preferred = {};
};

/// What a search of a relaxation has found out.
struct RelaxedSearchResult {
    SearchOutcome ending = SearchOutcome::gaveUp;
    /// A lower bound on the number of steps in any plan.
    std::size_t bound = 0;
    std::optional<std::vector<PlannedAction>> plan = {};
};

/// A quantity, and the amount of it that is spent to meet a need. For an `anyOf` need, the quantity is one of
/// the members.
using Payment = std::pair<QuantityId, Amount>;

/// Spends the payments and adds the gains, for `times` runs of the action.
void applyAction(const Relaxation& relaxation, const RelaxedAction& action, Amount times,
                 std::span<const Payment> payments, std::vector<Amount>& amounts);

/// Computes PlannedAction::preferred from the amounts before the action. The list is empty if the action has
/// no choice.
std::vector<ItemId> preferenceFor(const Relaxation& relaxation, const RelaxedAction& action,
                                  std::span<const Payment> payments, std::span<const Amount> amounts);

}  // namespace satchel::core
