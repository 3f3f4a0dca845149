#pragma once

#include "planning/search_tree.hpp"
#include "relaxation/relaxation.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// Plans of more steps are not looked for.
inline constexpr Amount longestPlan = 1'000'000;

struct PlannedAction {
    std::size_t action = 0;
    /// Its count, if one step can do it many times.
    Amount times = 1;
    /// Where it has a choice of what to spend: that which it empties, and then the rest.
    std::vector<ItemId> preferred = {};
};

/// What a search of a relaxation has found out.
struct RelaxedAnswer {
    Ending ending = Ending::gaveUp;
    /// No plan has fewer steps.
    std::size_t bound = 0;
    std::optional<std::vector<PlannedAction>> plan = {};
};

/// Copies of a member of a sum, spent for a need.
using Payment = std::pair<QuantityId, Amount>;

/// Spends the payments and adds the gains, for `times` runs of the action.
void applyAction(const Relaxation& relaxation, const RelaxedAction& action, Amount times,
                 std::span<const Payment> payments, std::vector<Amount>& amounts);

/// For the amounts before the action. Empty if it has no choice.
std::vector<ItemId> preferenceFor(const Relaxation& relaxation, const RelaxedAction& action,
                                  std::span<const Payment> payments, std::span<const Amount> amounts);

}  // namespace satchel::core
