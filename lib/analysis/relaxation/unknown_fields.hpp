#pragma once

#include <set>
#include <string>

#include "schema/shape.hpp"
#include "session/session.hpp"

// A field that is declared with Analysis::doesNotKnow may change play in ways that no search allows for. The
// solver and the audit withhold their proofs from a scene that uses one.

namespace satchel::core {

using FieldKeys = std::set<std::string_view>;

/// Adds to `keys` the key of each field that is declared with Analysis::doesNotKnow, in the shape or in any
/// shape nested in it.
void listUnknownFields(const Shape& shape, FieldKeys& keys);
/// Searches the document depth-first, in document order, and returns the first map key that is in `keys`.
/// Returns an empty string if there is none.
std::string firstKeyUsed(const Value& document, const FieldKeys& keys);

/// Returns a message that names an unknown field which the session uses, or an empty string if it uses none.
/// Only keys are compared, so an item whose id equals the key of an unknown field also disables the proofs.
std::string whyNothingIsProved(const Session& session);

}  // namespace satchel::core
