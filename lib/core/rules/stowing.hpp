#pragma once

#include "rules/placement.hpp"

// The placement path for a stack that is given containers and must find its own slots.

namespace satchel::core {

struct StowOptions {
    bool merges = true;
    /// The only slot, or in a grid the only corner, that it may take.
    std::optional<int> onlySlot = {};
    /// The caller knows that no stack before this slot can take more of it.
    int firstToTopUp = 0;
    /// A container of the order to pass over.
    ContainerId skipped = {};
    /// It goes as one stack, or not at all.
    bool isWhole = false;
    /// In equipment, it may send to the bag what it blocks, or is blocked by.
    bool displaces = true;
    /// The id and age that a whole stack keeps in a grid.
    Footprint identity = {};
    /// If there is such a list, each slot that takes copies is added to it.
    std::vector<Portion>* arrivals = nullptr;
};

struct Stowed {
    int count = 0;
    /// Where the last copies went.
    SlotRef slot;
    /// The weightiest reason that the rest stayed out. A plain lack of room names the first container.
    Obstacle obstacle = {Code::noSpace};
    /// Whether more than one container was tried.
    bool isSpread = false;
    /// Whether it was kept out of equipment by what it would have sent to the bag.
    bool lacksRoomForRival = false;
};

/// Tops up the stacks that it merges with, then starts new ones, in each container in turn. A copy of an item
/// that is an entity is made one here. It refuses nothing: the caller decides what a remainder means.
Stowed stow(Act& act, const Stack& stack, const Containers& containers, const StowOptions& options = {});
/// Whether `stow` would plainly take all of it into a free slot, and set nothing off. If not, only stowing it
/// tells.
bool isSureToFit(const Act& act, const Stack& stack, const Containers& containers);

[[nodiscard]] bool refuseStowing(Act& act, const Stowed& stowed, const Stack& stack);
/// For a stack that one slot, or one corner of a grid, would not take whole.
[[nodiscard]] bool refuseSlot(Act& act, const Stowed& stowed, const Stack& stack, SlotRef slot);
/// All of it, or a refusal.
[[nodiscard]] bool stowAll(Act& act, const Stack& stack, const Containers& containers,
                           const StowOptions& options = {});

/// Moves up to `count` copies from a slot into containers, and gives `count` and `remainder`. It must be a
/// rule's last work.
[[nodiscard]] bool carry(Act& act, SlotRef from, int count, const Containers& to, bool isAllOrNothing);

/// All of it, in the actor's `pickup` order.
[[nodiscard]] bool stowInPickup(Act& act, const StackRecord& record);
/// For a stack that was worn: whole, and merging with nothing unless it was split off to be worn.
[[nodiscard]] bool stowTakenOff(Act& act, const Stack& stack, ContainerId origin,
                                const Containers& containers);

/// Takes off what cannot be worn together with the stack that has just come into this slot. Their hooks go
/// before those of its coming, which start at `firstTrigger`.
[[nodiscard]] bool displaceRivals(Act& act, SlotRef slot, std::size_t firstTrigger);

/// Throws the error `unknown-item` for a retired item.
void requireMakeable(const World& world, ItemId item);

}  // namespace satchel::core
