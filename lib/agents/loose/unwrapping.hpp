#pragma once

#include <string_view>

namespace satchel::core {

/// The command in a line: without a prompt sign, a list marker, brackets, quotes, emphasis or a full stop.
std::string_view unwrapped(std::string_view line);

/// The line up to where a second sentence or an explanation starts. That is the whole line if none does.
std::string_view beforeRemark(std::string_view line);

}  // namespace satchel::core
