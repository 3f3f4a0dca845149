#pragma once

#include "session/session.hpp"
#include "view/nodes.hpp"

namespace satchel::core {

/// Returns a node with the instruction and the steps left. The node has no facts if the scene has no goal.
Node nodeOfTask(const Session& session, EntityId actor);

/// Returns the tree, extended with everything else that a player needs and may know. The task comes first and
/// the recipes last. The legal actions are found on the way, and are appended to `legal`.
Nodes detailsOf(Session& session, EntityId actor, Words* legal = nullptr);

/// Returns the player's details as a task with `reveal` shows them, whether or not the task has that key.
Nodes revealedDetailsOf(Session& session);

}  // namespace satchel::core
