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

/// What a kind of move is given to make its offers with: what the actor has and can reach.
class Offers {
public:
    /// Gives whether the move is dealt with. If not, it is offered with the next stack of the same item and
    /// data.
    using Attempt = std::function<bool(const Move&)>;

    /// Offers each move of the table that might succeed, in a fixed order.
    static void offerAll(const World& world, EntityId actor, const MoveTable& table, const Attempt& attempt);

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

    /// With one stack of each item and data for which `applies(item, stack)`.
    template <class Applies>
    void offerEach(std::span<const HeldStack> stacks, Move move, Applies applies) {
        KindSet served;
        move.kind = kind_;
        for (const auto& [slot, stack] : stacks) {
            move.stack = slot;
            if (applies(world[stack.item], stack) && !served.contains(stack) && attempt_(move)) {
                served.insert(stack);
            }
        }
    }
    void offerEach(std::span<const HeldStack> stacks, const Move& move);

private:
    Offers(const World& played, EntityId player, const Attempt& attempt);
    void collect(std::span<const ContainerId> containers, std::vector<HeldStack>& stacks) const;

    const Attempt& attempt_;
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
