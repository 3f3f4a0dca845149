#include "rules/copy_tracking.hpp"

#include <algorithm>

namespace satchel::core {
namespace {

bool holdsCopies(const World& world, Spot spot) {
    if (spot.lying) {
        return world.exists(spot.lying) && !world[spot.lying].heldIn &&
               world[spot.lying].loot.value_or(world[spot.lying].item);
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

Spot Trail::find(const World& world, const TrackedCopy& copy) const {
    Spot spot = copy.spot;
    const Stack* underWay = nullptr;
    bool isPicked = false;
    for (const Motion& motion : std::span(motions_).subspan(std::min(copy.since, motions_.size()))) {
        if (motion.kind == Kind::arrived) {
            // Loot becomes an entity as it arrives, if its item is one.
            if (underWay != nullptr && underWay->item == motion.stack.item &&
                underWay->data == motion.stack.data &&
                (!underWay->entity || underWay->entity == motion.stack.entity)) {
                spot = motion.spot;
                underWay = nullptr;
            }
        } else if (spot && motion.spot == spot) {
            if (motion.kind == Kind::left || (motion.kind == Kind::partLeft && isPicked)) {
                spot = {};
                underWay = &motion.stack;
            }
            isPicked = motion.kind == Kind::picked;
        }
    }
    return holdsCopies(world, spot) ? spot : Spot{};
}

}  // namespace satchel::core
