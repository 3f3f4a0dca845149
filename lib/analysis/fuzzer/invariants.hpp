#pragma once

#include <optional>
#include <string>

#include "session/session.hpp"

namespace satchel::core {

// What the engine promises of every step. Each of these gives the first promise that is broken.

/// Stacks within their limits, no rectangles overlapping, and every carried entity where its holder has it.
std::optional<std::string> findUnsoundState(const World& world);

/// Runs a step, and checks that no copy or coin was made or lost but by a rule, that no weight rose past its
/// limit, that a refusal changed nothing, and that `can` agreed.
std::optional<std::string> runAndCheck(Session& session, const std::string& step, Role role);

/// A session made from this one's snapshot, through its text.
Session reopenedFromSnapshot(const Session& session);
std::optional<std::string> findSnapshotFault(Session& session);

}  // namespace satchel::core
