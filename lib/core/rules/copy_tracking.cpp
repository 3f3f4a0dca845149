#include "rules/copy_tracking.hpp"

#include <algorithm>

namespace satchel::core {
namespace {

bool holdsCopies(const World& world, Spot spot) {
    if (spot.lying) {
        return world.exists(spot.lying) && !world[spot.lying].heldIn && world[spot.lying].asStack();
    }
    return world.exists(spot.slot.container) && spot.slot.index >= 0 &&
           spot.slot.index < world[spot.slot.container].size() && world[spot.slot];
}

}  // namespace

void Trail::became(const Stack& stack) {
    const auto last = std::find_if(motions_.rbegin(), motions_.rend(),
                                   [](const Motion& motion) { return motion.kind == Kind::left; });
    if (last != motions_.rend()) {
        last->stack = stack;
    }
}

/// Follows tracked copies through one motion after another.
class Trail::Follower {
public:
    explicit Follower(std::vector<Portion> start) : portions(std::move(start)) {}

    std::vector<Portion> portions;

    void follow(const Motion& motion) {
        if (motion.kind == Kind::picked) {
            picked_.push_back(motion.spot);
        } else if (motion.kind == Kind::arrived) {
            arrive(motion);
        } else {
            leave(motion);
        }
    }

private:
    /// Tracked copies leave their stack last, unless the step picked them by name.
    void leave(const Motion& motion) {
        const bool isPicked = std::erase(picked_, motion.spot) > 0;
        const auto portion = std::ranges::find(portions, motion.spot, &Portion::spot);
        if (portion == portions.end()) {
            return;
        }
        const int leaving = std::max(portion->count - motion.staying,
                                     isPicked ? std::min(portion->count, motion.stack.count) : 0);
        if (leaving > 0) {
            underWay_ = motion.stack.withCount(leaving);
            portion->count -= leaving;
        }
    }

    void arrive(const Motion& motion) {
        // The arriving stack may have gained an entity: loot is instantiated on arrival if its item has one.
        if (!underWay_ || underWay_.item != motion.stack.item || underWay_.data != motion.stack.data ||
            (underWay_.entity && underWay_.entity != motion.stack.entity)) {
            return;
        }
        const int arriving = std::min(underWay_.count, motion.stack.count);
        underWay_.count -= arriving;
        const auto portion = std::ranges::find(portions, motion.spot, &Portion::spot);
        (portion != portions.end() ? *portion : portions.emplace_back(Portion{motion.spot})).count +=
            arriving;
    }

    std::vector<Spot> picked_;
    Stack underWay_;
};

std::vector<Portion> Trail::find(const World& world, const TrackedCopies& copies) const {
    Follower follower(copies.portions);
    for (const Motion& motion : std::span(motions_).subspan(std::min(copies.since, motions_.size()))) {
        follower.follow(motion);
    }
    std::erase_if(follower.portions, [&](const Portion& portion) {
        return portion.count == 0 || !holdsCopies(world, portion.spot);
    });
    for (Portion& portion : follower.portions) {
        portion.count = std::min(portion.count, stackAt(world, portion.spot).count);
    }
    return std::move(follower.portions);
}

}  // namespace satchel::core
