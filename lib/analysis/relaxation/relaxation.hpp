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
        /// The number of copies of the item that the player has, in any container.
        held,
        /// The number of copies of the item in the containers of the entity, which is not the player.
        stored,
        /// The number of copies of the item that lie on the ground. The quantity's entity is the place where
        /// they lie.
        lying,
        coins,
        alive,
        /// The remaining uses of an item. If `number` is 0, the amount is the total charges of all copies. If
        /// `number` is 1, the amount is the number of crafting batches that the copies last for as tools. If
        /// the quantity has no item, the amount is the charges or batches that hooks may restore to any item.
        charges,
        /// The health that the player has regained.
        healed,
        /// A helper counter that one action gives and a follow-up action needs. For example, a hook gives a
        /// token to the action that models the hook's `if` step.
        token,
        /// The sum of the quantities in `members`, for a need that any of them can meet.
        anyOf,
        // The remaining kinds are facts, whose amount is 0 (false) or 1 (true). A fact stays true once it is
        // true, except for `at`, which says that the player is in a place.
        at,
        goal,
        /// A hook or a rule that the relaxation cannot model has run. The goal then counts as reachable.
        anything,
        unlocked,
        open,
        dead,
        /// The player may take the entity's stacks, for example because the entity has died.
        yields,
        /// The entity may have been moved to any place.
        moved,
        worn,
        learned,
        /// A copy of the item has been created during play. This fact is used only for items whose copies are
        /// entities, such as portable chests.
        made,
        /// An entity with a certain tag has been created during play. Each tag has a quantity of its own.
        tagged,
        waited,
        /// The entity's health has changed by some means other than a hit.
        healthAltered,
        /// One particular hook step or item effect has run, such as a `set` step or a raise of a stat.
        setting,
        /// One particular comparison on an entity's field has had the wanted result at some time.
        field,
        /// One of the player's stats can reach a certain value, according to StatCeilings.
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
    /// Whether the real player may carry fewer copies in the bag than the modelled amount. The player may get
    /// fewer copies than the actions give, or may lose copies without an action that spends them. The flag is
    /// also set if a copy may take no room in the bag, for example because the copy is in a pouch. The bag's
    /// limit ignores an item whose `held` quantity has this flag.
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
    /// The real move that the action stands for. The move's `kind` is null if the action is not a player's
    /// step but happens during one, as a hook does. The move identifies a stack by `item`, not by slot.
    Move move = {};
    int cost = 1;
    /// How many times one step can run the action, as `buy` does with a count.
    Amount mostTimes = 1;
    std::vector<Need> needs = {};
    std::vector<Gain> gains = {};
    /// For travel, the `at` fact that becomes true. All other `at` facts become false.
    QuantityId goesTo = {};
    /// Whether the real action may have effects that `gains` does not list. Such an effect may change a stat
    /// or health, or may make something false that a condition requires to be false.
    bool hasSideEffects = false;
    /// Whether the action only drops copies to free space in the bag. The first need is the quantity that is
    /// dropped. Only `withSmallBag` adds such actions.
    bool makesRoom = false;
};

/// What a search tries to reach. If `condition` is set, the goal is a state in which the condition holds.
/// Otherwise the goal is a state in which `recipe` can be crafted. If both are absent, no state is a goal.
struct Goal {
    const Condition* condition = nullptr;
    RecipeId recipe = {};
};

struct Relaxation {
    std::vector<Quantity> quantities;
    /// The actions whose needs are all reachable.
    std::vector<RelaxedAction> actions;
    QuantityId goal;
    /// A description, for messages, of a reachable hook step or rule that the relaxation cannot model. It is
    /// empty if there is none.
    std::string unknown;
    /// Whether a hook that can run may empty or resize the player's bag.
    bool disturbsTheBag = false;
    /// For each item, the per-copy data (such as enchantments or gems) that its copies have now or may be
    /// created with.
    std::multimap<ItemId, Shared<CopyData>> variedItems = {};

    const Quantity& operator[](QuantityId id) const { return quantities[id.index()]; }
    /// Returns the members of an `anyOf` quantity. For any other kind, returns a span that views `id` itself.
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
    /// Finds what can contribute to the wanted quantities, directly or indirectly. Returns one flag for each
    /// quantity (first) and one flag for each action (second).
    std::pair<std::vector<bool>, std::vector<bool>> leadingTo(std::vector<QuantityId> wanted) const;
    /// Returns a copy that keeps only what can contribute to the goal.
    Relaxation cutToGoal() const;
};

/// Builds the relaxation of the world's present state, and leaves the world unchanged. `checkTime` is called
/// often, and may throw.
Relaxation relax(Session& session, EntityId actor, Goal goal, const std::function<void()>& checkTime);

}  // namespace satchel::core
