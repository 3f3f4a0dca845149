#pragma once

#include <string>

#include "session/session.hpp"

namespace satchel::core {

// Players entering and leaving a room's world. The list of present players and the saves of absent players
// are part of the world's state, so that undoing a step can neither lose nor duplicate what a player carries.

/// Copies the scene's player, and applies the named player's save to the copy. Returns the save's warnings.
/// Throws the error `bad-argument` if the name is in use or is not a valid id.
std::vector<Problem> admitPlayer(Act& act, const Session& session, const std::string& name);
/// Stores the player's save, and removes the player's entity with everything that it carries.
void dismissPlayer(Act& act, const Session& session, const std::string& name);
/// Removes from a freshly loaded scene the entities that these players have with them.
void withdrawBelongings(World& world, const GuestSaves& guests);
/// Makes `guests` the room's players, and admits each whose save is marked as present. Returns the warnings.
std::vector<Problem> restoreGuests(Session& session, const GuestSaves& guests);

/// Throws the error `not-allowed` unless a room's client may send this step.
void checkCommand(const Step& step);

}  // namespace satchel::core
