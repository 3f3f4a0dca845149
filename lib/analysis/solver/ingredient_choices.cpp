#include "solver/ingredient_choices.hpp"

#include "rules/ingredient_matching.hpp"

#include <algorithm>
#include <set>

namespace satchel::core {

namespace {

class IngredientPreferenceEnumerator {
public:
    IngredientPreferenceEnumerator(const std::vector<Stack>& supplies, SearchBudget& budget)
        : supplies_(supplies), budget_(budget), taken_(supplies.size()) {}

    void extend(const Assignment& assignment) {
        // The number of ways to choose the ingredients can grow exponentially, so the budget must limit this
        // enumeration. After the first `freeOfCharge` choices, each distinct choice of copies counts as one
        // visited state, even if the choice does not complete the recipe yet.
        constexpr std::size_t freeOfCharge = 64;
        budget_.checkTime();
        if (!tried_.insert(taken_).second) {
            return;
        }
        if (tried_.size() > freeOfCharge) {
            budget_.countState(order_.size());
        }
        if (assignment.isComplete()) {
            return orders.push_back(order_);
        }
        for (std::size_t index = 0; index < supplies_.size() && !budget_.isSpent(); ++index) {
            Assignment next = assignment;
            if (taken_[index] == 0 && (taken_[index] = next.offer(supplies_[index])) > 0) {
                order_.push_back(supplies_[index].item);
                extend(next);
                order_.pop_back();
                taken_[index] = 0;
            }
        }
    }

    std::vector<std::vector<ItemId>> orders;

private:
    const std::vector<Stack>& supplies_;
    SearchBudget& budget_;
    std::vector<int> taken_;
    std::vector<ItemId> order_;
    std::set<std::vector<int>> tried_;
};

IngredientChoices choicesAmong(const World& world, EntityId crafter, const std::vector<Ingredient>& inputs,
                               int batches, SearchBudget& budget) {
    constexpr int mostThatCounts = 1'000'000'000;
    IngredientChoices choices;
    std::vector<Stack> supplies;
    bool isSpread = false;
    for (const ContainerId container : world[crafter].containers().craft) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            if (const auto earlier = std::ranges::find(supplies, stack.item, &Stack::item);
                earlier != supplies.end()) {
                choices.hasOthers = choices.hasOthers || !earlier->isSameKindAs(stack);
                isSpread = true;
                earlier->count = std::min(earlier->count + stack.count, mostThatCounts);
            } else if (std::ranges::any_of(inputs, [&](const Ingredient& input) {
                           return input.takes(stack, world[stack.item]);
                       })) {
                supplies.push_back(stack);
            }
        });
    }
    if (std::ranges::all_of(inputs, [](const Ingredient& input) { return !!input.item; })) {
        return choices;
    }
    IngredientPreferenceEnumerator finder(supplies, budget);
    finder.extend(Assignment(world.catalog(), inputs, batches));
    if (finder.orders.size() > 1) {
        // A craft uses up one preferred item before it starts on the next, so some mixtures cannot be
        // expressed as an order of preference. For example, if a recipe takes any two logs and the player has
        // two oak logs and two pine logs, no order takes one log of each kind.
        const bool takesSeveral = batches > 1 || inputs.size() > 1 || inputs.front().count > 1;
        choices.hasOthers =
            choices.hasOthers || (takesSeveral && std::ranges::count_if(supplies, [](const Stack& supply) {
                                                      return supply.count > 1;
                                                  }) > 1);
        choices.dependsOnSlots = isSpread && takesSeveral;
        choices.orders = std::move(finder.orders);
    }
    return choices;
}

/// Extends `choices` if the crafter has several items that could serve as the tool. For each of these items
/// and each existing order of preference, adds an order that has the item in front. For example, with the
/// tools axe and saw, the order [oak] gives the new orders [axe, oak] and [saw, oak].
void addChoicesOfTool(const World& world, EntityId crafter, const Ingredient& tool,
                      IngredientChoices& choices) {
    std::vector<ItemId> items;
    for (const ContainerId container : world[crafter].containers().all) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            if (tool.takes(stack, world[stack.item]) && !contains(items, stack.item)) {
                items.push_back(stack.item);
            }
        });
    }
    if (items.size() < 2) {
        return;
    }
    choices.hasOthers = true;
    const std::vector<std::vector<ItemId>> orders =
        choices.orders.empty() ? std::vector<std::vector<ItemId>>(1) : choices.orders;
    for (const ItemId item : items) {
        for (std::vector<ItemId> order : orders) {
            order.insert(order.begin(), item);
            choices.orders.push_back(std::move(order));
        }
    }
}

}  // namespace

IngredientChoices listIngredientChoices(const World& world, EntityId crafter, RecipeId recipe, int batches,
                                        SearchBudget& budget) {
    const Exchange& exchange = world.catalog()[recipe].exchange;
    IngredientChoices choices = choicesAmong(world, crafter, exchange.takes, batches, budget);
    for (const Ingredient& tool : exchange.keeps) {
        budget.checkTime();
        addChoicesOfTool(world, crafter, tool, choices);
    }
    return choices;
}

}  // namespace satchel::core
