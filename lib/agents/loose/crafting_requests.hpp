#pragma once

#include "loose/holes.hpp"
#include "loose/readings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// The `craft` steps that make this, in the fewest batches that give its count. With the words of a list,
/// they spend nothing else, and no more.
Readings readCrafting(Session& session, Scope& scope, const Meaning& product, WordSpan words);

}  // namespace satchel::core
