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

/// How far a search goes beyond what `actions` lists.
struct Latitude {
    /// The items that are tried with every count, stack and slot.
    std::function<bool(ItemId)> varies = [](ItemId /*item*/) { return true; };
    /// Whether a verb is also tried on what lies in others' containers, as in `use chest:0 on door`.
    bool borrows = false;
    /// Whether all empty slots of a plain bag are as good as one another.
    bool ignoresOrder = false;
    /// Where to try walking.
    std::vector<Point> points = {};
};

/// Whether a container is a plain bag, whose slots differ in nothing but their numbers.
inline bool hasLikeSlots(const Container& container) {
    return container.layout == Layout::bag && !container.hasSelection && container.rules->filters.empty() &&
           !container.rules->equips;
}

/// What a kind of move is given to make its offers with: what the actor has and can reach.
class Offers {
public:
    /// Gives whether the move is dealt with. If not, it is offered with the next stack of the same item and
    /// data.
    using Attempt = std::function<bool(const Move&)>;

    /// Offers each move of these kinds that might succeed, in a fixed order.
    static void offerAll(const World& world, EntityId actor, std::span<const MoveKind* const> kinds,
                         const Attempt& attempt, const Latitude* latitude = nullptr);

    const World& world;
    const EntityId actor;

    const Storage& storage() const { return storage_.orEmpty(); }
    /// What is carried, and then the equipment.
    std::span<const HeldStack> own() const { return own_; }
    std::span<const HeldStack> carried() const { return own().first(carriedCount_); }
    /// Valid until the next call.
    std::span<const HeldStack> stacksIn(std::span<const ContainerId> containers);
    /// The actor's place, and then the things by id.
    const std::vector<EntityId>& inReach() const { return inReach_; }

    bool offer(Move move) {
        move.kind = kind_;
        return attempt_(move);
    }

    /// With one stack of each item and data for which `applies(item, stack)`; with all, if the item varies.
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

    // For variants.
    const Latitude& latitude() const { return *latitude_; }
    /// Whether it is worth trying in every way, and no earlier stack stands for it.
    bool varies(const HeldStack& held) const;
    /// With each count from `least` to `most`.
    void offerCounts(Move move, int least, int most);
    /// With each stack that varies, and each count that leaves some of it.
    void offerParts(std::span<const HeldStack> stacks, Move move);
    /// The actor's own, and with `alsoOthers` all that it can reach into.
    Order containers(bool alsoOthers) const;
    /// The slots that are worth trying as a destination.
    std::vector<SlotRef> destinations() const;

private:
    Offers(const World& played, EntityId player, const Attempt& attempt, const Latitude* latitude);
    void collect(std::span<const ContainerId> containers, std::vector<HeldStack>& stacks) const;

    const Attempt& attempt_;
    const Latitude* latitude_;
    const MoveKind* kind_ = nullptr;
    Shared<Storage> storage_;
    std::vector<HeldStack> own_;
    std::size_t carriedCount_ = 0;
    std::vector<HeldStack> others_;
    std::vector<EntityId> inReach_;
};

/// What a kind of move is given to add its lines to the tree with. They are not tried, and may be refused.
class Hints {
public:
    const World& world;
    const EntityId actor;

    virtual void add(Move move) = 0;

protected:
    Hints(const World& shown, EntityId viewer) : world(shown), actor(viewer) {}
    ~Hints() = default;
};

// For a move that is done to each thing of some sort.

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
