#pragma once

#include "audit/findings.hpp"
#include "audit/loops/areas.hpp"
#include "economy/census.hpp"

namespace satchel::core {

/// A loop in one area, with what a round of it needs and gains.
struct LoopPlan {
    using Account = LoopProblem::Account;

    /// One deal of the loop.
    struct Leg {
        const Deal& deal;
        const LoopProblem::Changes& changes;
        std::int64_t times;
        /// Where the player must be, if that matters.
        EntityId place = {};
    };

    LoopPlan(const Session& session, const Market& market, const Loop& loop, const Areas& areas,
             EntityId area);

    const World& world;
    std::vector<Leg> legs;
    /// Where a round starts and ends.
    EntityId home;
    /// What a round must start with. Coins are listed under the null item id.
    Census stake;
    /// The item that the loop takes for each ingredient that has a choice.
    std::map<Account, ItemId> choices;
    /// The item that the loop gains, or a null id for coins.
    ItemId gain;
    /// Whether the loop gains only what the audit cannot foresee.
    bool gainsAnything = false;

    /// Returns the account's item, or a null id if it is not the account of an item or an ingredient.
    ItemId itemOf(Account account) const;
    /// The ids of the loop's recipes or, if it has none, of its items and the entities whose hooks it uses.
    std::vector<Definition> origins() const;
};

/// Counts the player's belongings. Coins are listed under the null item id.
Census belongingsOf(const World& world, EntityId player);

}  // namespace satchel::core
