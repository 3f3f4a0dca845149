#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "language/condition.hpp"
#include "model/world.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

// A relaxation is a simpler game that allows everything the real game does, in no more steps. Its state is a
// list of numbers, its conditions are monotone (they only ask for more), and containers have no limits. So a
// goal that is unreachable in the relaxation is unreachable in the real game, and the length of a shortest
// relaxed plan is a lower bound for real plans.

class Session;

using QuantityId = Id<struct Quantity>;
using Amount = std::int64_t;
/// An unlimited amount, which spending does not reduce.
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

struct Quantity {
    enum class Kind : std::uint8_t {
        /// Copies that the player has, in any container.
        held,
        /// Copies that an entity holds, or the copy that the entity itself is.
        stored,
        /// Copies in plain piles. The quantity's entity is the place where they lie.
        lying,
        coins,
        alive,
        /// The total charges of all copies of the item or, with a `number`, the batches for which they can
        /// serve as tools. Without an item, what hooks may restore of either.
        charges,
        /// The health that the player has regained.
        healed,
        /// A hook has run, and its `if` has yet to be tried.
        token,
        /// The sum of its members.
        anyOf,
        // The remaining kinds are facts. A fact stays true once it is true, except for `at`.
        at,
        goal,
        /// A hook has done something that the relaxation does not know.
        anything,
        unlocked,
        open,
        dead,
        /// The entity's stacks are free to take.
        yields,
        /// The entity may have been moved to any place.
        moved,
        worn,
        learned,
        /// A copy of an item that is an entity has been made.
        made,
        /// Something with that tag has been made.
        tagged,
        waited,
        /// The entity's health has changed by some means other than a hit.
        healthAltered,
        /// One particular step of a hook has run, such as a `set`.
        setting,
        /// A condition on a field has been true.
        field,
        /// A stat can reach a certain value.
        stat
    };

    Kind kind = Kind::goal;
    EntityId entity = {};
    ItemId item = {};
    /// Distinguishes quantities that have the same kind, entity and item.
    std::uint32_t number = 0;
    Amount start = 0;
    /// Whether play can produce any of this quantity, if the amounts that actions need are ignored.
    bool isReachable = false;
    /// Whether the player may get fewer copies than the actions give, or lose copies without an action that
    /// spends them.
    bool isLoose = false;
    std::vector<QuantityId> members = {};

    bool isFact() const { return kind >= Kind::at; }
};

struct Need {
    QuantityId quantity;
    Amount count = 1;
    bool isSpent = false;
};
struct Gain {
    QuantityId quantity;
    Amount count = 1;
};

struct RelaxedAction {
    /// A move without a kind is part of some other step. The move has no slot; its `item` identifies the
    /// stack.
    Move move = {};
    int cost = 1;
    /// How many times one step can run the action, as `buy` does with a count.
    Amount mostTimes = 1;
    std::vector<Need> needs = {};
    std::vector<Gain> gains = {};
    /// For travel, the `at` fact that becomes true. All other `at` facts become false.
    QuantityId goesTo = {};
    /// Whether the action may have unlisted effects on stats, on health, or on something that a condition
    /// requires to be false.
    bool hasSideEffects = false;
    /// Whether the action only drops the quantity of its first need. Such actions exist only if the bag is
    /// limited.
    bool makesRoom = false;
};

/// The goal is a state in which the condition holds or, without a condition, in which the recipe can be
/// crafted. If both are absent, no state is a goal.
struct Goal {
    const Condition* condition = nullptr;
    RecipeId recipe = {};
};

struct Relaxation {
    std::vector<Quantity> quantities;
    /// The actions whose needs are all reachable.
    std::vector<RelaxedAction> actions;
    QuantityId goal;
    /// A hook's step, or a rule, that gives `anything` and can be reached; empty if there is none.
    std::string unknown;
    /// Whether a hook that can run may empty or resize the player's bag.
    bool disturbsTheBag = false;
    /// The data that copies may start with.
    std::multimap<ItemId, Shared<CopyData>> variedItems = {};

    const Quantity& operator[](QuantityId id) const { return quantities[id.index()]; }
    /// The quantity itself, or the members of its sum.
    std::span<const QuantityId> membersOf(const QuantityId& id) const {
        return (*this)[id].kind == Quantity::Kind::anyOf ? (*this)[id].members : std::span(&id, 1);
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
    std::vector<QuantityId> allOfKind(Quantity::Kind kind) const;

    /// For each quantity, the indexes of the actions that give it.
    std::vector<std::vector<std::size_t>> producers() const;
    /// Marks the quantities and the actions that can contribute to the wanted quantities.
    std::pair<std::vector<bool>, std::vector<bool>> leadingTo(std::vector<QuantityId> wanted) const;
    /// Returns a copy that keeps only what can contribute to the goal.
    Relaxation cutToGoal() const;
};

/// Builds the relaxation of the world's present state, and leaves the world unchanged. `checkTime` is called
/// often, and may throw.
Relaxation relax(Session& session, EntityId actor, Goal goal, const std::function<void()>& checkTime);

}  // namespace satchel::core
