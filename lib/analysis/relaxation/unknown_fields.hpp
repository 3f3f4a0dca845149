#pragma once

#include <set>
#include <string>

#include "schema/shape.hpp"
#include "session/session.hpp"

// A field that is declared with Analysis::doesNotKnow may change play in ways that no search allows for. The
// solver and the audit withhold their proofs from a scene that uses one.

namespace satchel::core {

using FieldKeys = std::set<std::string_view>;

/// Adds the keys of the fields, at any depth of the shape, that analysis does not know.
void listUnknownFields(const Shape& shape, FieldKeys& keys);
/// The first of these keys that any map in the document has, or an empty string.
std::string firstKeyUsed(const Value& document, const FieldKeys& keys);

/// Says which unknown field the session uses, or returns an empty string. Only keys are compared, so an item
/// whose id equals the key of an unknown field also disables the proofs.
std::string whyNothingIsProved(const Session& session);

}  // namespace satchel::core
