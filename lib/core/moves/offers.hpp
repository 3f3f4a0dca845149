#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/stack_kinds.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

struct HeldStack {
    SlotRef slot;
    Stack stack;
};

/// Which moves a search tries in addition to those that `actions` lists.
struct MoveVariants {
    /// The items that are tried with every count, stack and slot.
    std::function<bool(ItemId)> varies = [](ItemId /*item*/) { return true; };
    /// Whether a verb is also tried on stacks in other entities' containers, as in `use chest:0 on door`.
    bool borrows = false;
    /// Whether the empty slots of a plain bag are treated as interchangeable.
    bool ignoresOrder = false;
    /// Where to try walking.
    std::vector<Point> points = {};
};

/// Whether a container is a plain bag, whose slots differ in nothing but their numbers.
inline bool hasLikeSlots(const Container& container) {
    return container.layout == Layout::bag && !container.hasSelection && container.rules->filters.empty() &&
           !container.rules->equips;
}

/// The context in which a kind of move makes its offers: what the actor has and can reach.
class Offers {
public:
    /// Returns true if the move has been dealt with. Otherwise the move is offered again with the next stack
    /// of the same item and data.
    using Attempt = std::function<bool(const Move&)>;

    /// Offers each move of these kinds that might succeed, in a fixed order.
    static void offerAll(const World& world, EntityId actor, std::span<const MoveKind* const> kinds,
                         const Attempt& attempt, const MoveVariants* variants = nullptr);

    const World& world;
    const EntityId actor;

    const Storage& storage() const { return storage_.orEmpty(); }
    /// The carried stacks, followed by the stacks in the equipment.
    std::span<const HeldStack> own() const { return own_; }
    std::span<const HeldStack> carried() const { return own().first(carriedCount_); }
    /// The result is valid until the next call.
    std::span<const HeldStack> stacksIn(std::span<const ContainerId> containers);
    /// The actor's place, followed by the things in reach, sorted by id.
    const std::vector<EntityId>& inReach() const { return inReach_; }

    bool offer(Move move) {
        move.kind = kind_;
        return attempt_(move);
    }

    /// Offers the move with one stack of each item and data for which `applies(item, stack)` is true. If the
    /// item varies (see MoveVariants), offers the move with every such stack.
    template <class Applies>
    void offerEach(std::span<const HeldStack> stacks, Move move, Applies applies) {
        KindSet served;
        move.kind = kind_;
        for (const auto& [slot, stack] : stacks) {
            move.stack = slot;
            if (applies(world[stack.item], stack) && (!served.contains(stack) || varies({slot, stack})) &&
                attempt_(move)) {
                served.insert(stack);
            }
        }
    }
    void offerEach(std::span<const HeldStack> stacks, const Move& move) {
        if (!stacks.empty()) {
            offerEach(stacks, move, [](const ItemDef& /*item*/, const Stack& /*stack*/) { return true; });
        }
    }

    // The members below are for offering variants.
    const MoveVariants& variants() const { return *variants_; }
    /// Whether the stack is worth trying in every way, and no earlier stack is equivalent to it.
    bool varies(const HeldStack& held) const;
    /// Offers the move with each count from `least` to `most`.
    void offerCounts(Move move, int least, int most);
    /// Offers the move with each stack that varies, and with each count that is less than the whole stack.
    void offerParts(std::span<const HeldStack> stacks, Move move);
    /// The actor's own containers and, if `alsoOthers` is set, every other container that the actor can reach
    /// into.
    Order containers(bool alsoOthers) const;
    /// The slots that are worth trying as a destination.
    std::vector<SlotRef> destinations() const;

private:
    Offers(const World& played, EntityId player, const Attempt& attempt, const MoveVariants* variants);
    void collect(std::span<const ContainerId> containers, std::vector<HeldStack>& stacks) const;

    const Attempt& attempt_;
    const MoveVariants* variants_;
    const MoveKind* kind_ = nullptr;
    Shared<Storage> storage_;
    std::vector<HeldStack> own_;
    std::size_t carriedCount_ = 0;
    std::vector<HeldStack> others_;
    std::vector<EntityId> inReach_;
};

/// The context in which a kind of move adds hints to the tree. Hinted moves are not tried, so they may be
/// refused when played.
class Hints {
public:
    const World& world;
    const EntityId actor;

    virtual void add(Move move) = 0;

protected:
    Hints(const World& shown, EntityId viewer) : world(shown), actor(viewer) {}
    ~Hints() = default;
};

// Helpers for a move that applies to each thing that passes a test.

template <bool (*Applies)(const Entity&)>
void offerOnThings(Offers& offers) {
    for (const EntityId thing : offers.inReach()) {
        if (Applies(offers.world[thing])) {
            offers.offer({.entity = thing});
        }
    }
}

template <bool (*Applies)(const Entity&)>
void hintOnThing(Hints& hints, EntityId thing) {
    if (Applies(hints.world[thing])) {
        hints.add({.entity = thing});
    }
}

}  // namespace satchel::core
