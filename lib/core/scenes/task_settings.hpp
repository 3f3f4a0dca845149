#pragma once

#include <string_view>

#include "schema/reader.hpp"

namespace satchel::core {

/// Whether a word of a phrase stands for other words: capitals, and perhaps digits after them.
bool isHole(std::string_view word);

/// Reports a `task` that cannot be played, and `phrases` that cannot be filled in.
void checkTaskSettings(Reader& reader, const Value& scene);

}  // namespace satchel::core
