#pragma once

#include <array>
#include <string>
#include <string_view>
#include "base/text.hpp"

// How the script language classifies a word. The parser and all code that prints a step share these rules, so
// that a printed name reads back as itself.

namespace satchel::core {

inline constexpr auto keywords =
    std::to_array<std::string_view>({"to", "from", "in", "on", "then", "exact", "partial"});

/// Also true for `1,5`, so that a decimal comma is reported as a bad number and not read as part of a name.
bool looksLikeNumber(std::string_view word);

/// The length of NAME if the text starts with `NAME=`, else 0.
std::size_t parameterNameLength(std::string_view text);

/// Whether a step can give this name without quotes, whatever its verb. The caller must check for a clash
/// with an equipment slot's name, since the slots depend on the actor.
bool isBareName(std::string_view name);

void appendName(std::string& out, std::string_view name);
/// Returns a name as one word of a step, in quotes if it needs them.
std::string asWord(std::string_view name);

/// The value of a parameter that lists names: `oak,birch`, or a JSON list where that would be misread.
void appendNameList(std::string& out, const Words& names);

/// What an item's id becomes in the id of an entity: `sword_01`, `item-1001`.
std::string plainFormOf(std::string_view id);

}  // namespace satchel::core
