#pragma once

#include <vector>

#include "model/ingredient.hpp"

namespace satchel::core {

struct MoveKind;

/// Some rolls of one loot table.
struct LootRolls {
    LootTableId table;
    int times = 1;
};

/// One way in which copies and coins are gained, lost or converted, such as a recipe, a salvage, a step of a
/// hook, or emptying a new container. The solver and the audit plan with exchanges, and the fuzzer checks
/// each step against them.
struct Exchange {
    /// What is spent.
    std::vector<Ingredient> takes = {};
    /// What is needed, but not spent.
    std::vector<Ingredient> keeps = {};
    /// What is given for sure.
    std::vector<StackRecord> gives = {};
    /// What is given by chance.
    std::vector<LootRolls> rolls = {};
    /// What may be given, depending on which copies are spent: the most of each remainder.
    std::vector<StackRecord> mayLeave = {};
    /// Negative for a cost.
    std::int64_t coins = 0;
    /// Whether the exchange may give more than it lists.
    bool isOpenEnded = false;

    // For an exchange that a player makes: the kind of move, which the economy fills in, and the recipe or
    // the item that the move uses.
    const MoveKind* kind = nullptr;
    RecipeId recipe = {};
    ItemId item = {};

    // For a step of a hook.
    /// The step is refused unless it can be done in full.
    bool isAllOrNothing = false;
    /// The step takes from the actor who triggered the hook.
    bool isFromActor = false;

    /// Numbers what is spent and then what is kept as one list.
    const Ingredient& input(std::size_t index) const {
        return index < takes.size() ? takes[index] : keeps[index - takes.size()];
    }
    /// What is spent, and then what is kept.
    std::vector<Ingredient> inputs() const {
        std::vector<Ingredient> all = takes;
        all.insert(all.end(), keeps.begin(), keeps.end());
        return all;
    }
};

}  // namespace satchel::core
