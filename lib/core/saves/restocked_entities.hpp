#pragma once

#include "rules/act.hpp"

// A load restocks the containers that the save does not cover, and so recreates the entities that play had
// taken from those containers.

namespace satchel::core {

/// A key in the record of an entity that the scene generated. It names the entity's original holder, if a
/// load restocks that holder.
inline constexpr std::string_view originKey = "from";

/// Removes from a freshly loaded world the restocked entities that duplicate these records.
void withdrawOriginals(Act& act, const Value::Map& records);

}  // namespace satchel::core
