#pragma once

#include "session/session.hpp"
#include "view/nodes.hpp"

namespace satchel::core {

/// The instruction and the steps left. It has no facts if the scene has no goal.
Node nodeOfTask(const Session& session, EntityId actor);

/// The tree with all else that a player needs and may know: the task first, and the recipes last.
/// It finds what `legalActions` gives on the way, and adds that to `legal`.
Nodes detailsOf(Session& session, EntityId actor, Words* legal = nullptr);

}  // namespace satchel::core
