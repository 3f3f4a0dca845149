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

enum class Leaving : std::uint8_t {
    /// What is set down can be taken up anywhere, which makes for few states.
    anywhere,
    whereItLies
};

/// It adds to `cut`, which is `whole` cut to its goal. Nothing if the scene has ways to make room, or to move
/// what lies about, that this does not allow for.
std::optional<SmallBag> withSmallBag(const Relaxation& whole, const Relaxation& cut, const Session& session,
                                     EntityId actor, Leaving leaving);

}  // namespace satchel::core
