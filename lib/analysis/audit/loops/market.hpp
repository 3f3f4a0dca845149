#pragma once

#include "audit/loops/loop_finder.hpp"
#include "language/condition.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// An entity of the scene or, for `blueprint`, the entity that any copy of an item is.
struct Party {
    EntityId entity = {};
    ItemId blueprint = {};

    explicit operator bool() const { return entity || blueprint; }
    auto operator<=>(const Party&) const = default;
};

/// One thing that a loop can do: a trade, a recipe, or a step that sets off hooks.
struct Deal {
    enum class Kind : std::uint8_t {
        /// No step: a copy is chosen for an ingredient, or a hook runs by itself.
        bookkeeping,
        buy,
        sell,
        craft,
        salvage,
        /// The player takes the starting contents out of a new copy, after using `item` on its lock if need
        /// be.
        unpack,
        use,
        openAndClose,
        hit,
        kill,
        wearAndUnequip,
        /// The player puts `item` into the party and takes it back, or drops the party and picks it up.
        setDownAndTake,
        wait
    };

    Kind kind = Kind::bookkeeping;
    ItemId item = {};
    RecipeId recipe = {};
    Party party = {};
    /// Whether the deal buys back copies that the shop has kept.
    bool isFromStock = false;
    /// For the choice of a copy: the ingredient's account.
    std::optional<LoopProblem::Account> pool = {};
    /// The copies that the deal needs, whether or not it spends them, and those that it is sure to give.
    std::vector<Ingredient> needs = {};
    std::vector<StackRecord> gives = {};
    /// The clauses that must hold for the player, for the hooks to do what the deal says.
    std::vector<Clause> conditions = {};
    /// Why no script can prove what the deal gains, such as a roll of loot. Empty if one can.
    std::string doubt = {};

    bool isATrade() const { return kind == Kind::buy || kind == Kind::sell; }
};

/// All the deals that a loop can use. Whatever else can run out has an account too, such as a shop's purse, a
/// wand's charges or a flag that a hook sets, so a loop may not run it down.
struct Market {
    /// An item's account is the item's index. The problem's exchanges are in the same order as `deals`.
    LoopProblem problem;
    std::vector<Deal> deals;
    /// The account of whatever a step gives that the audit cannot foresee.
    LoopProblem::Account anything = 0;
    bool hasPursesOrStock = false;
};

/// With `unlimited`, no shop runs out of coins or of what it has bought. That market is much quicker to
/// search, and it has every loop of the real one.
enum class ShopLimits : std::uint8_t { real, unlimited };

/// `leastDamage` is a lower bound on the health that one hit by the player takes.
Market marketOf(const Session& session, ShopLimits shopLimits, double leastDamage);

}  // namespace satchel::core
