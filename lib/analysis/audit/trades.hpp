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
    /// Whether the deal buys back copies that the shop has kept.
    bool isFromStock = false;
    /// For a choice: the ingredient's account.
    LoopProblem::Account pool = 0;
};

/// All the deals that a loop can use. A shop's purse and stock have accounts too, so a loop may not deplete
/// them.
struct Market {
    /// An item's account is the item's index. The problem's exchanges are in the same order as `deals`.
    LoopProblem problem;
    std::vector<Deal> deals;
};

Market marketOf(const Session& session);

}  // namespace satchel::core
