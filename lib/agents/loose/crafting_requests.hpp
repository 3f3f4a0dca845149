#pragma once

#include "loose/holes.hpp"
#include "loose/readings.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Returns the `craft` steps that make the product, in the fewest batches that give its count. If `words`
/// lists ingredients, the steps spend only those ingredients, and no more than the listed counts.
Readings readCrafting(Session& session, Scope& scope, const Meaning& product, WordSpan words);

}  // namespace satchel::core
