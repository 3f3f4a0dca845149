#pragma once

#include <array>
#include <span>
#include <vector>

#include "rules/act.hpp"

namespace satchel::core {

class Hints;
class Offers;
class Phrasing;
struct MoveKind;

/// A player step with its names resolved: what the tree hints at, `actions` lists and the solver plays.
struct Move {
    static constexpr int noSlot = -1;

    /// Filled in by Offers and Hints.
    const MoveKind* kind = nullptr;
    SlotRef stack = {};
    /// A second slot, such as a stack's destination or the item that a gem goes into.
    SlotRef host = {};
    /// A target, a holder, or what is taken, opened or hit.
    EntityId entity = {};
    RecipeId recipe = {};
    /// The item to buy, when the shop has it in no slot.
    ItemId item = {};
    /// The name of an exit of the place, or of an order of the entity's containers. Points into the profile.
    std::string_view exit = {};
    /// The number of copies, for a verb that takes a count. 0 means the verb's default.
    int count = 0;
    /// A number or a flag whose meaning depends on the verb, such as a socket's index.
    int option = 0;
    /// The ingredients to use first. Points into the caller's list.
    std::span<const ItemId> preferred = {};
    /// Where a walk ends. The caller owns the point.
    const Point* point = nullptr;

    std::optional<int> countIfAny() const { return count > 0 ? std::optional(count) : std::nullopt; }
};

/// What the solver may assume about a move. Unless its purpose is `unknown`, a move does what the purpose
/// says and no more.
enum class Purpose : std::uint8_t {
    /// The solver may assume nothing, so it prunes no search.
    unknown,
    /// The move makes the exchanges that it lists, each with a stack of the exchange's item.
    converts,
    /// The move changes the data of copies, or unequips them. It neither creates nor spends copies.
    altersGear,
    /// The move rearranges stacks, or changes what is in hand. Outside the player's own containers, it does
    /// no more than a take, a put or a wear would.
    arranges,
    // lib/analysis/relaxation knows the rule behind each purpose below. Each belongs to one kind of move.
    followsARecipe,
    teaches,
    hasEffects,
    wears,
    fetches,
    setsDown,
    putsAway,
    goes,
    opens,
    hits,
    buys,
    sells,
};

/// Adds hint lines under a thing in the tree.
struct ThingHint {
    /// The sort key among the hints under one thing; lower comes first.
    int turn = 0;
    void (*add)(Hints& hints, EntityId thing) = nullptr;
    bool needsReach = true;
};

/// One row of the move table: all that the tree, `actions`, the solver and the fuzzer know of a kind of move.
struct MoveKind {
    /// The sort key in the list that `actions` gives; lower comes first.
    int turn = std::numeric_limits<int>::max();
    Purpose purpose = Purpose::unknown;
    /// Offers each move of this kind that might succeed. It omits only the moves that plainly cannot, and
    /// `rule` judges the rest. Null for a kind that `actions` does not list.
    void (*offer)(Offers& offers) = nullptr;
    /// Offers the move with the verb's other arguments, such as a count or a slot. Only the solver calls it.
    void (*offerVariants)(Offers& offers) = nullptr;
    bool (*rule)(Act& act, const Move& move) = nullptr;
    /// Appends the step that means this move.
    void (*words)(const Phrasing& say, std::string& out, const Move& move) = nullptr;
    /// Whether the tree hints at this move, under the actor, for the carried stack in `slot`.
    bool (*isHintedFor)(const World& world, SlotRef slot) = nullptr;
    std::array<ThingHint, 2> hints = {};
    /// Adds every exchange that this kind of move can make in this world.
    void (*listExchanges)(const World& world, std::vector<Exchange>& exchanges) = nullptr;
};

/// False for a null kind, which stands for something that is no move, such as a wait.
inline bool hasPurpose(const MoveKind* kind, Purpose purpose) {
    return kind != nullptr && kind->purpose == purpose;
}

/// The kinds of move that a language has. Each list is kept in sorted order.
struct MoveTable {
    std::vector<const MoveKind*> kinds;
    std::vector<const MoveKind*> hintedForStacks;
    std::vector<std::pair<ThingHint, const MoveKind*>> thingHints;

    void add(const MoveKind& kind);
    /// The first kind of move with this purpose, or null.
    const MoveKind* withPurpose(Purpose purpose) const;
};

}  // namespace satchel::core
