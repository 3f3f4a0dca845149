#pragma once

#include <string_view>

namespace satchel::core {

/// The command inside what a model wrote: without `Action:` and the thought before it, a prompt sign,
/// brackets, quotes or a full stop. Empty if there is not exactly one.
std::string_view unwrapped(std::string_view text);

}  // namespace satchel::core
