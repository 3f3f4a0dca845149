#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

// Players entering and leaving a room's world. Who is in it, and the saves of those who are not, are part of
// the world's state, so that undoing a step can neither lose what a player carries nor give it back twice.

/// Makes a copy of the scene's player, and applies this player's save to it. Gives the save's warnings.
/// Throws the error `bad-argument` if the name is in use or is no id.
std::vector<Problem> admitPlayer(Act& act, const Session& session, const std::string& name);
/// Keeps the player's save, and removes the entity with all that it carries.
void dismissPlayer(Act& act, const Session& session, const std::string& name);
/// Takes out of a freshly loaded scene the entities that these players have with them.
void withdrawBelongings(World& world, const GuestSaves& guests);
/// Makes these the room's players, and admits those whose saves are marked as present. Gives the warnings.
std::vector<Problem> restoreGuests(Session& session, const GuestSaves& guests);

/// Throws the error `not-allowed` unless a client may send this.
void checkCommand(const Step& step);

}  // namespace satchel::core
