#pragma once

#include <cstdint>

namespace satchel::core {

/// The result of a scenario. If several values apply, the last in this list wins.
enum class Verdict : std::uint8_t { fine, checkFailed, badInput };

}  // namespace satchel::core
