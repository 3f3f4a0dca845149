#pragma once

#include <string_view>

#include "base/value.hpp"

namespace satchel::core {

/// What can be recovered from a request that parseJson rejected, so that the reply can carry the request's
/// id.
struct JsonOutline {
    /// The outermost map, or a list of the maps in the outermost list. A member that is a list or a map
    /// becomes null. If a key is repeated, its last value counts.
    Value top;
    /// Whether the text follows JSON's grammar. If not, `top` holds what came before the syntax error.
    bool isWellFormed = false;
};

/// Reads past lone surrogates, bytes that are not UTF-8, repeated keys, huge numbers and any depth.
/// Keeps only the members with these keys.
JsonOutline outlineJson(std::string_view text, std::initializer_list<std::string_view> keys);

}  // namespace satchel::core
