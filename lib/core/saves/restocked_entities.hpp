#pragma once

#include "rules/act.hpp"

// A load restocks what the save does not cover, and so makes anew the entities that play had taken from
// there.

namespace satchel::core {

/// In a record of an entity that the scene made: the holder that it was made for, if a load restocks that.
inline constexpr std::string_view originKey = "from";

/// Takes out of a freshly loaded world the entities that these records, by their origin, are the same as.
void withdrawOriginals(Act& act, const Value::Map& records);

}  // namespace satchel::core
