#pragma once

#include <string_view>

#include "base/value.hpp"

namespace satchel::core {

/// What can still be told of a request that parseJson refused, so that the reply can carry its id.
struct JsonOutline {
    /// The outermost map, or a list of the maps in the outermost list. A member that is a list or a map is
    /// null, and of a repeated key the last counts.
    Value top;
    /// Whether the text follows JSON's grammar. If not, `top` has what came before the slip.
    bool isWellFormed = false;
};

/// Reads past lone surrogates, bytes that are not UTF-8, repeated keys, huge numbers and any depth.
/// Keeps only the members with these keys.
JsonOutline outlineJson(std::string_view text, std::initializer_list<std::string_view> keys);

}  // namespace satchel::core
