#pragma once

#include "planning/forward_search.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// A relaxation in which the player's slots can run out, with actions that set stacks down and take them up
/// again.
struct SmallBag {
    Relaxation relaxation;
    BagLimit limit;
};

enum class DropModel : std::uint8_t {
    /// A dropped stack can be picked up from any place, which keeps the number of states small.
    anywhere,
    whereItLies
};

/// Extends `cut`, which must be `whole.cutToGoal()`, with the bag's limit. Returns nothing if the scene has a
/// way to make room, or to move dropped items, that this model does not cover.
std::optional<SmallBag> withSmallBag(const Relaxation& whole, const Relaxation& cut, const Session& session,
                                     EntityId actor, DropModel dropModel);

}  // namespace satchel::core
