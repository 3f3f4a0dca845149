#pragma once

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

/// The copy that a hook is about: where it was, and how long the trail was then.
struct TrackedCopy {
    Spot spot = {};
    std::size_t since = 0;
};

/// Where stacks have gone within one step, so that a hook's `$item` can find its copy. Nothing is noted until
/// a copy is tracked.
class Trail {
public:
    TrackedCopy track(Spot spot) {
        isOn_ = isOn_ || spot;
        return {spot, motions_.size()};
    }

    void left(Spot spot, const Stack& stack, bool isWhole) {
        note({isWhole ? Kind::left : Kind::partLeft, spot, stack});
    }
    /// Nowhere, for copies that are destroyed.
    void arrived(Spot spot, const Stack& stack) { note({Kind::arrived, spot, stack}); }
    /// The stack that left last is now this one.
    void became(const Stack& stack);
    /// A step has named the tracked copy, so it is among the next to leave this spot.
    void picked(Spot spot) { note({Kind::picked, spot, {}}); }

    /// Nowhere, once it is gone.
    Spot find(const World& world, const TrackedCopy& copy) const;

    std::size_t size() const { return motions_.size(); }
    void cutTo(std::size_t size) { motions_.resize(size); }
    void clear() {
        motions_.clear();
        isOn_ = false;
    }

private:
    enum class Kind : std::uint8_t { left, partLeft, arrived, picked };
    struct Motion {
        Kind kind = Kind::left;
        Spot spot;
        Stack stack;
    };

    void note(const Motion& motion) {
        if (isOn_) {
            motions_.push_back(motion);
        }
    }

    std::vector<Motion> motions_;
    bool isOn_ = false;
};

}  // namespace satchel::core
