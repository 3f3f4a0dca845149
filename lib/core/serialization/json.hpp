#pragma once

#include <string>
#include <string_view>

#include "base/limits.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// `line` is where in the file the text starts. Throws DocumentError.
Value parseJson(std::string_view text, std::uint32_t file = 0, int deepest = limits::nesting,
                std::uint32_t line = 1);

/// Writes the value on one line, with no spaces.
void appendJson(std::string& out, const Value& value);
std::string toJson(const Value& value);
/// Gives the same text as appendJson of `value.canonical()`, without building that value.
void appendCanonicalJson(std::string& out, const Value& value);

/// Writes indented JSON, but keeps a short list or map on one line, so that a stack is one line of a diff.
/// `depth` is the indentation level at the place where the text is appended.
void appendPrettyJson(std::string& out, const Value& value, int depth = 0);
std::string toPrettyJson(const Value& value);

}  // namespace satchel::core
