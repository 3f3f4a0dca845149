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
    return spot.lying ? world[spot.lying].asStack() : world[spot.slot];
}

/// Some or all of the copies in one spot.
struct Portion {
    Spot spot = {};
    int count = 0;
};

/// The copies that a hook is about: where they were when tracking began, and the trail's length at that time.
struct TrackedCopies {
    /// Empty if the hook is about no particular copy. A portion with an empty spot has been spent.
    std::vector<Portion> portions = {};
    std::size_t since = 0;
};

/// Records where stacks move within one step, so that a hook's `$item` can find its copies. Recording starts
/// only when a copy is first tracked.
class Trail {
public:
    TrackedCopies track(std::span<const Portion> portions) {
        isOn_ = isOn_ || !portions.empty();
        return {{portions.begin(), portions.end()}, motions_.size()};
    }

    /// `staying` is the number of copies that are left behind.
    void left(Spot spot, const Stack& stack, int staying) { note({Kind::left, spot, stack, staying}); }
    /// `spot` is empty for copies that are destroyed.
    void arrived(Spot spot, const Stack& stack) { note({Kind::arrived, spot, stack}); }
    /// Records that the last stack to leave a spot has changed into `stack`.
    void became(const Stack& stack);
    /// Records that a step has named the tracked copies, so they are the next to leave this spot.
    void picked(Spot spot) { note({Kind::picked, spot, {}}); }

    /// The current locations of the tracked copies that still exist.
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
