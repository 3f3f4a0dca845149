#pragma once

#include "audit/loops/loop_plan.hpp"

namespace satchel::core {

/// Runs author's steps that let the player start the loop, and returns those that succeeded. With
/// `clearsTheBag`, they also remove what is heavy and enlarge the bag. The caller rolls the world back.
Words setUpLoop(Session& session, const LoopPlan& plan, const Areas& areas, bool clearsTheBag);

/// The entity that stands for the party: for a blueprint, a copy that the player carries. May be a null id.
EntityId entityOf(const Session& session, Party party);

}  // namespace satchel::core
