#pragma once

#include "session/session.hpp"
#include "view/nodes.hpp"

namespace satchel::core {

/// The instruction and the steps left. It has no facts if the scene has no goal.
Node nodeOfTask(const Session& session, EntityId actor);

/// The tree with all else that a player needs and may know: the task first, and the recipes last.
Nodes detailsOf(Session& session, EntityId actor);

}  // namespace satchel::core
