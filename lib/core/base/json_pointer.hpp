#pragma once

#include <span>
#include <string>
#include <string_view>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

// JSON Pointers, as RFC 6901 defines them.

/// Requires a pointer that is empty, or starts with a slash.
Words tokensOfPointer(std::string_view pointer);

/// Escapes a key, so that it is one token of a pointer.
std::string asPointerToken(std::string_view key);

/// Returns null if the pointer's tokens lead to no value.
const Value* findAt(const Value& value, std::span<const std::string> tokens);

}  // namespace satchel::core
