#pragma once

#include <vector>

#include "model/ingredient.hpp"

namespace satchel::core {

struct MoveKind;

/// One way in which copies and coins are gained, lost or converted, such as a recipe, a salvage or a step of
/// a hook. The solver plans with exchanges, and the fuzzer checks each step against them.
struct Exchange {
    std::vector<Ingredient> takes = {};
    std::vector<StackRecord> gives = {};
    /// Negative for a cost.
    std::int64_t coins = 0;

    // For an exchange that a player makes: the kind of move, which the economy fills in, and the recipe or
    // the item that the move uses.
    const MoveKind* kind = nullptr;
    RecipeId recipe = {};
    ItemId item = {};

    // For a step of a hook.
    /// The step may give more than `gives` lists.
    bool isOpenEnded = false;
    /// The step is refused unless it can be done in full.
    bool isAllOrNothing = false;
    /// The step takes from the actor who triggered the hook.
    bool isFromActor = false;
};

}  // namespace satchel::core
