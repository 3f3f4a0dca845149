#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "language/condition.hpp"
#include "model/world.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

// A relaxation is a simpler game that over-approximates the real one: it allows everything the real game
// does, in no more steps. So a goal that is unreachable in the relaxation is unreachable in the real game,
// and the length of a shortest relaxed plan is a lower bound for real plans.
//
// A relaxed state is a list of numbers, with one amount for each Quantity. An action has preconditions,
// called needs, and effects, called gains. A need asks for at least some amount, never for at most, and
// containers have no limits.

class Session;

using QuantityId = Id<struct Quantity>;
using Amount = std::int64_t;
/// The value that stands for an unlimited amount. Spending does not reduce an unlimited amount.
inline constexpr Amount plenty = Amount{1} << 60U;

inline Amount sumOf(Amount one, Amount other) {
    return std::min(one + other, plenty);
}
inline Amount productOf(Amount one, Amount other) {
    return other != 0 && one > plenty / other ? plenty : one * other;
}
inline Amount timesToCover(Amount total, Amount each) {
    return total >= plenty ? plenty : (total + each - 1) / each;
}

/// Says what a Quantity measures, such as copies held or whether a door is open. In the comments below, "the
/// entity" and "the item" are the Quantity's members `entity` and `item`.
enum class QuantityKind : std::uint8_t {
    /// The number of copies of the item that the player has, in any container.
    held,
    /// The number of copies of the item in the containers of the entity, which is not the player.
    stored,
    /// The number of copies of the item that lie on the ground in one place. `entity` is that place.
    lying,
    /// The number of coins that the entity has.
    coins,
    /// The number of times that the entity can still die. A living entity starts with 1, and a hook that
    /// heals the entity makes the amount unlimited.
    alive,
    /// The remaining uses of an item, summed over all its copies. If `number` is 0, the uses are the
    /// item's charges. If `number` is 1, the item is a tool that wears out, and the uses are the crafting
    /// batches that the tool lasts for.
    ///
    /// One quantity of this kind has no item. That quantity counts the uses that hooks may restore, and
    /// any item can spend them.
    charges,
    /// The health that the player has regained.
    healed,
    /// A counter that has no meaning in the real game, and only controls when or how often an action can
    /// run. For example, an action that runs a hook gives a token, and the separate action for the body
    /// of the hook's `if` step spends that token.
    token,
    /// The sum of the quantities in `members`. For example, a recipe that takes any two fruits needs 2 of
    /// the sum of the held apples and the held pears.
    anyOf,
    // The remaining kinds are facts, whose amount is 0 (false) or 1 (true). Once a fact is true, it stays
    // true. The only exception is `at`, which says that the player is now in the place `entity`, and becomes
    // false when the player leaves.
    at,
    goal,
    /// A hook or a rule that the relaxation cannot model has run. This fact satisfies every goal, because
    /// the hook or rule might have done anything.
    anything,
    unlocked,
    open,
    dead,
    /// The entity no longer forbids the player to take or put stacks, for example because the entity has
    /// died. Its lid and its lock are separate facts.
    accessAllowed,
    /// The player or a hook may have moved the entity, so the entity counts as being within reach in
    /// every place.
    moved,
    /// The player is wearing the item, or has worn it earlier.
    worn,
    /// The player knows a certain recipe. Each recipe has a quantity of its own.
    learned,
    /// A new entity has been created for a copy of the item. This fact is used only for items whose
    /// copies are entities, such as portable chests.
    made,
    /// An entity with a certain tag has been created during play. Each tag has a quantity of its own.
    tagged,
    /// The player has waited, so `tick` hooks can run.
    waited,
    /// Something other than the player's `hit`, such as a hook, may have changed the entity's health.
    healthAltered,
    /// One particular hook step or item effect has run. Each `set` step, `spawn` step and raise of a stat
    /// has a quantity of its own, and so does each step or rule that the relaxation cannot model.
    stepHasRun,
    /// A hook has set an entity's field to a value that a certain condition asks for. For example, a hook
    /// has set `shrine.blessed` to true, and the goal tests that field.
    field,
    /// The upper bound that StatUpperBounds computes for one of the player's stats is at least a certain
    /// value, as in "strength can reach 10". No action gives this fact: in a finished relaxation, the
    /// fact is either true from the start or never true.
    statThreshold
};

/// One variable of the relaxed state, such as "the number of potions that the player has".
struct Quantity {
    QuantityKind kind = QuantityKind::goal;
    EntityId entity = {};
    ItemId item = {};
    /// Distinguishes quantities that have the same kind, entity and item.
    std::uint32_t number = 0;
    Amount start = 0;
    /// True if the quantity is positive at the start, or if some sequence of actions can give it. This test
    /// ignores counts: one reachable coin is enough for an action that needs 100 coins.
    bool isReachable = false;
    /// For a `held` quantity: true if the real bag may contain fewer copies than the relaxed amount says.
    /// This happens if an action gives more copies than the real step does, if copies can be lost without an
    /// action that spends them, or if copies can be kept outside the bag, as in a pouch. The solver's "small
    /// bag" stages then assume that the item takes no room.
    bool mayTakeNoRoom = false;
    std::vector<QuantityId> members = {};

    bool isFact() const { return kind >= QuantityKind::at; }
};

/// A precondition of an action: the quantity's amount must be at least `count`. If `isSpent` is set, the
/// action also subtracts `count`.
struct Need {
    QuantityId quantity;
    Amount count = 1;
    bool isSpent = false;
};
/// An effect of an action: the action adds `count` to the quantity.
struct Gain {
    QuantityId quantity;
    Amount count = 1;
};

struct RelaxedAction {
    /// The real move that the action stands for. The move identifies a stack by `item`, not by slot. The
    /// move's `kind` is null if the action has no such move, for example if the action models a hook or a
    /// wait.
    Move move = {};
    /// The number of player steps that the action counts as.
    int cost = 1;
    /// The most times that a single player step can run the action. For example, `buy potion 5` is one step
    /// that runs the action "buy a potion" five times.
    Amount mostTimes = 1;
    std::vector<Need> needs = {};
    std::vector<Gain> gains = {};
    /// If the action moves the player, this is the `at` fact that becomes true. All other `at` facts become
    /// false.
    QuantityId goesTo = {};
    /// True if the action runs hook steps, which may have real effects that `gains` does not list. For
    /// example, a hook may lower the player's health, or close a door that the goal requires to be closed.
    bool hasSideEffects = false;
    /// True if the action's only purpose is to free space in the bag, by dropping copies or putting them
    /// away. The first element of `needs` is the quantity that leaves the bag. Only `withSmallBag` adds such
    /// actions.
    bool makesRoom = false;
};

/// The goal of a search. If `condition` is set, the goal is a state in which the condition holds. Otherwise
/// the goal is a state in which `recipe` can be crafted. If both are absent, no state is a goal.
struct SearchGoal {
    const Condition* condition = nullptr;
    RecipeId recipe = {};
};

struct Relaxation {
    std::vector<Quantity> quantities;
    /// The actions. An action is left out if it needs an unreachable quantity (see `Quantity::isReachable`).
    std::vector<RelaxedAction> actions;
    QuantityId goal;
    /// If play can reach a hook step or rule that the relaxation cannot model, this text describes that step
    /// or rule, for use in messages. Otherwise the text is empty.
    std::string unknown;
    /// True if a hook may free room in the player's bag in a way that no action models, for example by
    /// emptying or resizing the bag. The solver then skips its "small bag" stages.
    bool disturbsTheBag = false;
    /// Maps each item to the per-copy data, such as enchantments or gems, that its copies have now or that
    /// new copies may be created with.
    std::multimap<ItemId, Shared<CopyData>> variedItems = {};
    /// A lower bound on the damage of one hit by the player, whatever gear and buffs the player gets.
    double leastDamage = 0;

    const Quantity& operator[](QuantityId id) const { return quantities[id.index()]; }
    /// Returns the members of an `anyOf` quantity. For any other kind, returns a span whose only element is
    /// `id`. That span points to the argument, so the argument must outlive the span.
    std::span<const QuantityId> membersOf(const QuantityId& id) const {
        return (*this)[id].kind == QuantityKind::anyOf ? (*this)[id].members : std::span(&id, 1);
    }
    Amount amountOf(QuantityId id, std::span<const Amount> amounts) const {
        Amount sum = 0;
        for (const QuantityId member : membersOf(id)) {
            sum = sumOf(sum, amounts[member.index()]);
        }
        return sum;
    }
    std::vector<Amount> start() const;
    bool hasTravel() const;
    std::vector<QuantityId> allOfKind(QuantityKind kind) const;

    /// Returns, for each quantity, the indexes of the actions that give that quantity.
    std::vector<std::vector<std::size_t>> producers() const;
    /// Finds the quantities and actions that can help to produce the `wanted` quantities, by working
    /// backward: an action is useful if it gives a wanted quantity, and the needs of a useful action are
    /// wanted too. Returns two lists of flags. The first marks the wanted quantities, and the second marks
    /// the useful actions.
    std::pair<std::vector<bool>, std::vector<bool>> leadingTo(std::vector<QuantityId> wanted) const;
    /// Returns a copy that keeps only the quantities and actions that can help to reach the goal. The
    /// quantities are renumbered, so a QuantityId of this relaxation is not valid in the copy.
    Relaxation cutToGoal() const;
};

/// Builds a relaxation that starts from the session's present state, with `actor` as the player. The world is
/// left unchanged. `checkTime` is called often, and may throw to stop the work.
Relaxation relax(Session& session, EntityId actor, SearchGoal goal, const std::function<void()>& checkTime);

}  // namespace satchel::core
