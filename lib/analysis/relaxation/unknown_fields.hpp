#pragma once

#include <set>
#include <string>

#include "schema/shape.hpp"
#include "session/session.hpp"

// An unknown field is a field of the scene format that is declared with Analysis::doesNotKnow. Such a field
// may affect the game in ways that the solver and the audit do not model, so they claim no proofs for a scene
// that uses one.

namespace satchel::core {

using FieldKeys = std::set<std::string_view>;

/// Adds to `keys` the key of each unknown field in `shape`, including the fields of nested types. A Shape
/// describes the fields of a declared type.
void listUnknownFields(const Shape& shape, FieldKeys& keys);
/// Searches the document depth-first, in document order, and returns the first map key that is in `keys`.
/// Returns an empty string if there is none.
std::string firstKeyUsed(const Value& document, const FieldKeys& keys);

/// If the scene uses a field that the solver and the audit do not model (see `Analysis::doesNotKnow`), they
/// can claim no proof. This function then returns a message that names the field, and otherwise an empty
/// string.
/// The check looks for the field's key anywhere in the session's snapshot, so it can raise a false alarm, for
/// example for an item whose id equals that key.
std::string whyNothingIsProved(const Session& session);

}  // namespace satchel::core
