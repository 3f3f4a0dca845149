#pragma once

#include <set>
#include <string>

#include "schema/shape.hpp"
#include "session/session.hpp"

// An unknown field is a schema field that is declared with Analysis::doesNotKnow. Such a field may affect the
// game in ways that the searches do not model. The solver and the audit therefore claim no proofs for a scene
// that uses an unknown field.

namespace satchel::core {

using FieldKeys = std::set<std::string_view>;

/// Adds to `keys` the key of each field that is declared with Analysis::doesNotKnow, in the shape or in any
/// shape nested in it.
void listUnknownFields(const Shape& shape, FieldKeys& keys);
/// Searches the document depth-first, in document order, and returns the first map key that is in `keys`.
/// Returns an empty string if there is none.
std::string firstKeyUsed(const Value& document, const FieldKeys& keys);

/// Returns a message that names an unknown field which the session uses, or an empty string if the session
/// uses none. The check compares only the text of map keys. An item whose id equals an unknown field's key
/// therefore also counts as a use.
std::string whyNothingIsProved(const Session& session);

}  // namespace satchel::core
