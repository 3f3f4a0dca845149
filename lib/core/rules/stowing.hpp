#pragma once

#include "rules/placement.hpp"

// Stowing: placing a stack in given containers when the caller does not choose the slots.

namespace satchel::core {

struct StowOptions {
    bool merges = true;
    /// The only slot, or in a grid the only corner, that the stack may take.
    std::optional<int> onlySlot = {};
    /// The caller knows that no stack before this slot can be topped up.
    int firstToTopUp = 0;
    /// A container in the order that must be skipped.
    ContainerId skipped = {};
    /// Whether the copies must go in as a single stack or not at all.
    bool isWhole = false;
    /// In equipment, whether the stack may send its rivals (items that it blocks, or that block it) to the
    /// bag.
    bool displaces = true;
    /// The id and age that a whole stack keeps in a grid.
    Footprint identity = {};
    /// If not null, each slot that receives copies is appended to this list.
    std::vector<Portion>* arrivals = nullptr;
};

struct Stowed {
    int count = 0;
    /// Where the last copies went.
    SlotRef slot;
    /// The highest-priority reason why the rest stayed out. A plain lack of room names the first container.
    Obstacle obstacle = {Code::noSpace};
    /// Whether more than one container was tried.
    bool isSpread = false;
    /// Whether the stack was kept out of equipment because a rival could not go to the bag.
    bool lacksRoomForRival = false;
};

/// In each container in turn, tops up matching stacks and then starts new stacks. Creates the entity for each
/// copy of an item that has `entity`. Never refuses: the caller decides whether leftover copies are a
/// failure.
Stowed stow(Act& act, const Stack& stack, const Containers& containers, const StowOptions& options = {});
/// Whether `stow` is certain to put the whole stack into a free slot and trigger no hook. False means only
/// that the caller must call `stow` to find out.
bool isSureToFit(const Act& act, const Stack& stack, const Containers& containers);

[[nodiscard]] bool refuseStowing(Act& act, const Stowed& stowed, const Stack& stack);
/// Refuses a stack that did not wholly fit into one given slot, or at one given corner of a grid.
[[nodiscard]] bool refuseSlot(Act& act, const Stowed& stowed, const Stack& stack, SlotRef slot);
/// Stows the whole stack, or refuses.
[[nodiscard]] bool stowAll(Act& act, const Stack& stack, const Containers& containers,
                           const StowOptions& options = {});

/// Moves up to `count` copies from a slot into containers, and sets the outcome's `count` and `remainder`.
/// This must be the last thing that a rule does.
[[nodiscard]] bool carry(Act& act, SlotRef from, int count, const Containers& to, bool isAllOrNothing);

/// Stows the whole stack in the actor's `pickup` order, or refuses.
[[nodiscard]] bool stowInPickup(Act& act, const StackRecord& record);
/// Stows a stack that was worn, in one piece. It merges with another stack only if it was split off to be
/// worn.
[[nodiscard]] bool stowTakenOff(Act& act, const Stack& stack, ContainerId origin,
                                const Containers& containers);

/// Takes off the items that cannot be worn together with the stack that has just arrived in `slot`. Their
/// hooks are queued before the arrival's hooks, which start at `firstTrigger`.
[[nodiscard]] bool displaceRivals(Act& act, SlotRef slot, std::size_t firstTrigger);

/// Throws the error `unknown-item` for a retired item.
void requireMakeable(const World& world, ItemId item);

}  // namespace satchel::core
