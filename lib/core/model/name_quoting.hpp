#pragma once

#include <array>
#include <string>
#include <string_view>
#include "base/text.hpp"

// What the script language makes of a word. The parser and everything that prints a step share these,
// so that a printed name reads back as itself.

namespace satchel::core {

inline constexpr auto keywords =
    std::to_array<std::string_view>({"to", "from", "in", "on", "then", "exact", "partial"});

/// Also `1,5`, so that a decimal comma is reported as a bad number and not taken into a name.
bool looksLikeNumber(std::string_view word);

/// The length of NAME if the text starts with `NAME=`, else 0.
std::size_t parameterNameLength(std::string_view text);

/// Whether a step can have this name without quotes, whatever its verb. Equipment slots depend on the
/// actor, so the caller checks those.
bool isBareName(std::string_view name);

void appendName(std::string& out, std::string_view name);

/// The value of a parameter that lists names: `oak,birch`, or a JSON list where that would be misread.
void appendNameList(std::string& out, const Words& names);

/// What an item's id becomes in the id of an entity: `sword_01`, `item-1001`.
std::string plainFormOf(std::string_view id);

}  // namespace satchel::core
