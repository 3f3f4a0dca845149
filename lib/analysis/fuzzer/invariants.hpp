#pragma once

#include <optional>
#include <string>

#include "session/session.hpp"

namespace satchel::core {

// The invariants that hold after every step. Each check returns a description of the first violation, if any.

/// Checks that stacks are within their limits, that no rectangles overlap, and that every carried entity is
/// where its holder says.
std::optional<std::string> findUnsoundState(const World& world);

/// Runs a step, and checks that no copy or coin was made or lost but by a rule, that no weight rose past its
/// limit, that a refusal changed nothing, and that `can` agreed.
std::optional<std::string> runAndCheck(Session& session, const std::string& step, Role role);

/// Returns a session that is restored from the text of this session's snapshot.
Session reopenedFromSnapshot(const Session& session);

/// Checks that the snapshot loads, and gives the same hash.
std::optional<std::string> findSnapshotFault(Session& session);

}  // namespace satchel::core
