#pragma once

#include "audit/loops.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// One exchange of the economy, or a trade with one shop.
struct Deal {
    /// `buys` and `sells` for a trade; `arranges` where a copy is only chosen for an ingredient.
    Purpose purpose = Purpose::arranges;
    ItemId item = {};
    RecipeId recipe = {};
    EntityId shop = {};
    /// Whether it buys back what the shop has kept.
    bool isFromStock = false;
    /// For a choice: the ingredient's account.
    LoopProblem::Account pool = 0;
};

/// All that a loop can be made of. A shop's purse and stock have accounts too, so a loop may not run them
/// down.
struct Market {
    /// An item's account is its index. Its exchanges follow `deals`.
    LoopProblem problem;
    std::vector<Deal> deals;
};

Market marketOf(const Session& session);

}  // namespace satchel::core
