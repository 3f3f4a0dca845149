#pragma once

#include "session/session.hpp"

namespace satchel::core {

/// The health that an entity has when any hit kills it. Stats are rounded to millionths.
inline constexpr double leastHealth = 1e-6;

enum class Fights : std::uint8_t { real, shortened };

/// Returns a copy of the session with what the audit takes for granted:
/// - Each item that the scene's `audit` lists as given has a recipe without inputs.
/// - Each entity that it lists under `respawns` is alive, and drops the greatest count of all that it could.
/// - If fights are shortened, an entity dies of one hit unless some rule depends on its exact health.
Session assumedCopyOf(const Session& session, Fights fights);

/// How many copies of each item an entity that respawns drops. A relaxation takes a drop of `limits::count`
/// copies as unlimited.
enum class RespawnDrops : std::uint8_t {
    /// `limits::count` copies, or a few dozen of an item with `entity`.
    playable,
    /// As `playable`, but at most `limits::count - 1`, so that a relaxation counts the copies.
    limited,
    /// `limits::count` copies of every item.
    unlimited,
};

/// Returns a copy that is only for building a relaxation, since it may have more drops than a world can hold.
Session copyWithRespawnDrops(const Session& assumed, RespawnDrops drops);

/// Whether the recipe is one that `assumedCopyOf` added for a given item.
bool isAGift(const Recipe& recipe);

}  // namespace satchel::core
