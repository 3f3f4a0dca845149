#pragma once

#include <cstdint>

namespace satchel::core {

/// How a scenario went. Where several apply, the last does.
enum class Verdict : std::uint8_t { fine, checkFailed, badInput };

}  // namespace satchel::core
