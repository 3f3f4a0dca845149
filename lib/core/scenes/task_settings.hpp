#pragma once

#include <string_view>

#include "schema/reader.hpp"

namespace satchel::core {

/// Whether a word of a phrase is a placeholder (a "hole"): capital letters or underscores, optionally
/// followed by digits.
bool isHole(std::string_view word);

/// Reports a `task` that cannot be played, and `phrases` that cannot be filled in.
void checkTaskSettings(Reader& reader, const Value& scene);

}  // namespace satchel::core
