#pragma once

#include "planning/forward_search.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A relaxation in which the player's slots and carrying weight are limited. It has extra actions that drop
/// stacks and pick them up again.
struct BagLimitedRelaxation {
    Relaxation relaxation;
    BagLimit limit;
};

enum class DropPickupRule : std::uint8_t {
    /// A dropped stack can be picked up from any place, which keeps the number of states small.
    anywhere,
    /// A dropped stack can be picked up only in the place where it was dropped, as in the real game.
    whereDropped
};

/// Returns a copy of `cut` in which the player's bag is limited. `whole` is the full relaxation, and `cut`
/// must be the part of it that can contribute to the goal (see `Relaxation::cutToGoal`).
///
/// Returns nothing if the model would not be sound: when `whole` has a rule that it cannot model, or when a
/// hook may empty or resize the bag. With `DropPickupRule::whereDropped`, also returns nothing if the player
/// cannot travel, or if play can move or create an entity (such as a portable chest) that might carry dropped
/// items to another place.
std::optional<BagLimitedRelaxation> withSmallBag(const Relaxation& whole, const Relaxation& cut,
                                                 const Session& session, EntityId actor,
                                                 DropPickupRule dropModel);

}  // namespace satchel::core
