#pragma once

#include <optional>
#include "base/value.hpp"

namespace satchel::core {

/// The list or map that a program wrote into one cell, with the cell's position throughout: Unreal's
/// `("A","B")` and `(Key=1)`, or `["A","B"]` and `{A,B}` from JSON, Python or SQL. Gives nothing for any
/// other cell. Throws DocumentError if the cell starts as such a list does and is ill-formed.
std::optional<Value> parseListCell(const Value& cell);

/// The list of names in Unreal's gameplay tag or container of tags. Gives nothing for any other value.
std::optional<Value> gameplayTagsIn(const Value& value);

}  // namespace satchel::core
