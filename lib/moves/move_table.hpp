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
    /// A second stack, such as what a gem goes into.
    SlotRef host = {};
    /// A target, a holder, or what is taken, opened or hit.
    EntityId entity = {};
    RecipeId recipe = {};
    /// What is bought, where it lies in no slot.
    ItemId item = {};
    /// It views the place's profile.
    std::string_view exit = {};
    /// The ingredients to use first. It views the caller's list.
    std::span<const ItemId> preferred = {};
};

/// What the solver may assume of a move. With any but `unknown`, the move makes no copy except by the
/// exchanges that it lists, and carrying more never stands in its way except by taking room.
enum class Purpose : std::uint8_t {
    /// Nothing, so no search is pruned.
    unknown,
    mayAlwaysHelp,
    /// It helps only if its stack's item matters.
    actsOnItsItem,
    /// It helps only by its target, its item's hooks, or stats, health and coins.
    hasEffects,
    followsARecipe,
    /// It brings the actor its entity or its stack.
    fetches,
    // These only ever make room.
    setsDown,
    putsAway,
    /// It matters only for what is in hand.
    arranges,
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
    void (*offer)(Offers& offers) = nullptr;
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
};

}  // namespace satchel::core
