#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "language/condition.hpp"
#include "model/world.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

// A relaxation is a simpler game that allows all that the real one does, in no more steps. Its state is a
// list of numbers, its conditions ask only for more, and room is no object. So what it cannot reach cannot be
// reached, and no real plan is shorter than its shortest.

class Session;

using QuantityId = Id<struct Quantity>;
using Amount = std::int64_t;
/// So much that spending leaves it as it is.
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
        /// Copies that the player has, wherever.
        held,
        /// Copies in an entity, or that it is.
        stored,
        /// Copies in plain piles, in the place that is its entity.
        lying,
        coins,
        alive,
        /// Those of all copies of its item; without an item, what hooks may put back.
        charges,
        /// The player's health that has been given back.
        healed,
        /// A hook has run, and its `if` has yet to be tried.
        token,
        /// The sum of its members.
        anyOf,
        // The rest are facts, which once true stay so; only `at` does not.
        at,
        goal,
        /// A hook has done something that the relaxation does not know.
        anything,
        unlocked,
        open,
        dead,
        /// Its stacks are free to take.
        yields,
        /// It may be anywhere.
        moved,
        worn,
        learned,
        /// A copy of an item that is an entity has been made.
        made,
        /// Something with that tag has been made.
        tagged,
        waited,
        /// Its health has changed by other means than a hit.
        meddled,
        /// One particular step of a hook has run, such as a `set`.
        setting,
        /// A condition on a field has been true.
        field,
        /// A stat can be so high.
        stat
    };

    Kind kind = Kind::goal;
    EntityId entity = {};
    ItemId item = {};
    /// Tells apart those that are otherwise the same.
    std::uint32_t number = 0;
    Amount start = 0;
    /// Whether play can bring some about, however many that takes of anything else.
    bool isReachable = false;
    /// The player may come by fewer than actions give, or lose some unnoticed.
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
    /// Without a kind, it is part of some other step. It has no slot; `item` says of which stack it is.
    Move move = {};
    int cost = 1;
    /// How often one step can do it, as `buy` does with a count.
    Amount mostTimes = 1;
    std::vector<Need> needs = {};
    std::vector<Gain> gains = {};
    /// The `at` that is then the only true one.
    QuantityId goesTo = {};
    /// It may do more than is listed: to stats, to health, or to what conditions deny.
    bool hasSideEffects = false;
    /// It only sets down what its first need names. There are none unless the bag is limited.
    bool makesRoom = false;
};

/// A state in which the condition holds, or else one in which the recipe can be crafted. With neither, none.
struct Goal {
    const Condition* condition = nullptr;
    RecipeId recipe = {};
};

struct Relaxation {
    std::vector<Quantity> quantities;
    /// Only those whose needs are reachable.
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
    /// The quantities and the actions that can lead to these.
    std::pair<std::vector<bool>, std::vector<bool>> leadingTo(std::vector<QuantityId> wanted) const;
    /// Only what can lead to the goal.
    Relaxation cutToGoal() const;
};

/// From the world as it stands, which it leaves as it was. `checkTime` is called often, and may throw.
Relaxation relax(Session& session, EntityId actor, Goal goal, const std::function<void()>& checkTime);

}  // namespace satchel::core
