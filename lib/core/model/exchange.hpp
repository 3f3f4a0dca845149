#pragma once

#include <vector>

#include "model/ingredient.hpp"

namespace satchel::core {

struct MoveKind;

/// One way in which copies and coins come, go or turn into others: a recipe, a salvage, a step of a hook. The
/// solver plans with these, and the fuzzer checks each step against them.
struct Exchange {
    std::vector<Ingredient> takes = {};
    std::vector<StackRecord> gives = {};
    /// Negative for a cost.
    std::int64_t coins = 0;

    // For a player's: its kind of move, which the economy fills in, and the recipe or the item that it is
    // done with.
    const MoveKind* kind = nullptr;
    RecipeId recipe = {};
    ItemId item = {};

    // For a step of a hook.
    /// It may give more than is listed.
    bool isOpenEnded = false;
    /// It is refused unless all of it can be done.
    bool isAllOrNothing = false;
    /// It takes from whoever set the hook off.
    bool isFromActor = false;
};

}  // namespace satchel::core
