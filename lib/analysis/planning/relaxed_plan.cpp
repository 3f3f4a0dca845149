#include "planning/relaxed_plan.hpp"

#include <algorithm>

namespace satchel::core {

void applyAction(const Relaxation& relaxation, const RelaxedAction& action, Amount times,
                 std::span<const QuantityAmount> payments, std::vector<Amount>& amounts) {
    for (const auto& [quantity, count] : payments) {
        amounts[quantity.index()] -= amounts[quantity.index()] < plenty ? count : 0;
    }
    for (const Gain& gain : action.gains) {
        Amount& amount = amounts[gain.quantity.index()];
        amount = relaxation[gain.quantity].isFact() ? 1 : sumOf(amount, productOf(gain.count, times));
    }
}

std::vector<ItemId> preferenceFor(const Relaxation& relaxation, const RelaxedAction& action,
                                  std::span<const QuantityAmount> payments, std::span<const Amount> amounts) {
    const auto isAtHand = [&](QuantityId member) { return amounts[member.index()] > 0; };
    const auto hasChoice = [&](const Need& need) {
        return need.isSpent && std::ranges::count_if(relaxation.membersOf(need.quantity), isAtHand) > 1;
    };
    std::vector<ItemId> items;
    if (std::ranges::any_of(action.needs, hasChoice)) {
        for (const auto& [quantity, count] : payments) {
            if (const ItemId item = relaxation[quantity].item;
                relaxation[quantity].kind == QuantityKind::held && !contains(items, item)) {
                // The real `craft` verb takes as many copies as it can of one preferred item before it turns
                // to the next. So the items that the plan uses up must come first, and the items that it
                // spends only partly must come last.
                items.insert(count == amounts[quantity.index()] ? items.begin() : items.end(), item);
            }
        }
    }
    return items;
}

}  // namespace satchel::core
