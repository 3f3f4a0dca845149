#pragma once

#include <span>
#include <string>
#include <string_view>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

// By RFC 6901.

/// Requires a pointer that is empty, or starts with a slash.
Words tokensOfPointer(std::string_view pointer);

/// Null if there is none.
const Value* findAt(const Value& value, std::span<const std::string> tokens);

}  // namespace satchel::core
