#pragma once

#include <optional>
#include "base/value.hpp"

namespace satchel::core {

/// Parses a list or map that a program wrote into one cell: Unreal's `("A","B")` and `(Key=1)`, or
/// `["A","B"]` and `{A,B}` from JSON, Python or SQL. Every part gets the cell's position. Returns nothing for
/// any other cell. Throws DocumentError if the cell starts like such a list but is ill-formed.
std::optional<Value> parseListCell(const Value& cell);

/// The list of names in an Unreal gameplay tag or tag container. Returns nothing for any other value.
std::optional<Value> gameplayTagsIn(const Value& value);

}  // namespace satchel::core
