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
    /// A second slot, such as where a stack is to go, or what a gem goes into.
    SlotRef host = {};
    /// A target, a holder, or what is taken, opened or hit.
    EntityId entity = {};
    RecipeId recipe = {};
    /// What is bought, where it lies in no slot.
    ItemId item = {};
    /// An exit of the place, or an order of the entity's containers. It views the profile.
    std::string_view exit = {};
    /// The copies, for a verb that takes a count; 0 for as many as it takes by default.
    int count = 0;
    /// A number or a flag of the verb's own, such as which socket.
    int option = 0;
    /// The ingredients to use first. It views the caller's list.
    std::span<const ItemId> preferred = {};
    /// Where a walk ends. It views the caller's.
    const Point* point = nullptr;

    std::optional<int> countIfAny() const { return count > 0 ? std::optional(count) : std::nullopt; }
};

/// What the solver may assume of a move. With any but `unknown`, it does what that word says and no more.
enum class Purpose : std::uint8_t {
    /// Nothing, so no search is pruned.
    unknown,
    /// It makes the exchanges that it lists, each with a stack of the exchange's item.
    converts,
    /// It changes copies' data, or takes them off; it makes and spends none.
    altersGear,
    /// It moves stacks about, or changes what is in hand. Beyond the player's own containers, it does no more
    /// than a take, a put or a wear would.
    arranges,
    // lib/analysis/relaxation knows the rule of each of these, and one kind has each.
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

/// Lines of the tree under a thing.
struct ThingHint {
    /// Its place among the hints under one thing, ascending.
    int turn = 0;
    void (*add)(Hints& hints, EntityId thing) = nullptr;
    bool needsReach = true;
};

/// One row of the move table: all that the tree, `actions`, the solver and the fuzzer know of a kind of move.
struct MoveKind {
    /// Its place in the list that `actions` gives, ascending.
    int turn = std::numeric_limits<int>::max();
    Purpose purpose = Purpose::unknown;
    /// Offers each that might succeed. It leaves out only what plainly cannot; the rule judges the rest.
    /// Null for a kind that `actions` does not list.
    void (*offer)(Offers& offers) = nullptr;
    /// Offers what else its verb can be told, such as a count or a slot. Only the solver asks.
    void (*offerVariants)(Offers& offers) = nullptr;
    bool (*rule)(Act& act, const Move& move) = nullptr;
    /// Appends the step that means this move.
    void (*words)(const Phrasing& say, std::string& out, const Move& move) = nullptr;
    /// Whether the tree hints at it under the actor, for a stack that is carried.
    bool (*isHintedFor)(const World& world, SlotRef slot) = nullptr;
    std::array<ThingHint, 2> hints = {};
    /// Adds every exchange that it can make in this world.
    void (*listExchanges)(const World& world, std::vector<Exchange>& exchanges) = nullptr;
};

/// The kinds of move that a language has, each list in its order.
struct MoveTable {
    std::vector<const MoveKind*> kinds;
    std::vector<const MoveKind*> hintedForStacks;
    std::vector<std::pair<ThingHint, const MoveKind*>> thingHints;

    void add(const MoveKind& kind);
    /// The first such kind, or null.
    const MoveKind* withPurpose(Purpose purpose) const;
};

}  // namespace satchel::core
