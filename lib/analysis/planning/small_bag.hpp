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

enum class DropModel : std::uint8_t {
    /// A dropped stack can be picked up from any place, which keeps the number of states small.
    anywhere,
    /// A dropped stack can be picked up only in the place where it was dropped, as in the real game.
    whereItLies
};

/// Returns a copy of `cut` with the bag's limit added. `cut` must be `whole.cutToGoal()`. Returns nothing if
/// the scene can make room in the bag, or move dropped items, in a way that this model does not cover.
std::optional<BagLimitedRelaxation> withSmallBag(const Relaxation& whole, const Relaxation& cut,
                                                 const Session& session, EntityId actor, DropModel dropModel);

}  // namespace satchel::core
