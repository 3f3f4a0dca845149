#pragma once

#include <span>
#include <vector>

#include "model/world.hpp"

namespace satchel::core {

/// Where a copy is: in a slot, on the ground as an entity or part of one, or nowhere.
struct Spot {
    SlotRef slot = {};
    EntityId lying = {};

    explicit operator bool() const { return slot.container || lying; }
    bool operator==(const Spot&) const = default;
};

inline Stack stackAt(const World& world, Spot spot) {
    return spot.lying ? world[spot.lying].loot.value_or(world[spot.lying].item) : world[spot.slot];
}

/// Some or all of the copies in one spot.
struct Portion {
    Spot spot = {};
    int count = 0;
};

/// The copies that a hook is about: where they were, and how long the trail was then.
struct TrackedCopies {
    /// Empty if the hook is about no particular copy. A portion that is nowhere has been spent.
    std::vector<Portion> portions = {};
    std::size_t since = 0;
};

/// Where stacks have gone within one step, so that a hook's `$item` can find its copies. Nothing is noted
/// until a copy is tracked.
class Trail {
public:
    TrackedCopies track(std::span<const Portion> portions) {
        isOn_ = isOn_ || !portions.empty();
        return {{portions.begin(), portions.end()}, motions_.size()};
    }

    /// `staying` is the number of copies that are left behind.
    void left(Spot spot, const Stack& stack, int staying) { note({Kind::left, spot, stack, staying}); }
    /// Nowhere, for copies that are destroyed.
    void arrived(Spot spot, const Stack& stack) { note({Kind::arrived, spot, stack}); }
    /// The stack that left last is now this one.
    void became(const Stack& stack);
    /// A step has named the tracked copies, so they are the next to leave this spot.
    void picked(Spot spot) { note({Kind::picked, spot, {}}); }

    /// Where those of the copies are that still exist.
    std::vector<Portion> find(const World& world, const TrackedCopies& copies) const;

    std::size_t size() const { return motions_.size(); }
    void cutTo(std::size_t size) { motions_.resize(size); }
    void clear() {
        motions_.clear();
        isOn_ = false;
    }

private:
    enum class Kind : std::uint8_t { left, arrived, picked };
    struct Motion {
        Kind kind = Kind::left;
        Spot spot;
        Stack stack;
        int staying = 0;
    };
    class Follower;

    void note(const Motion& motion) {
        if (isOn_) {
            motions_.push_back(motion);
        }
    }

    std::vector<Motion> motions_;
    bool isOn_ = false;
};

}  // namespace satchel::core
