#pragma once

#include <string>
#include <string_view>

#include "io/status.hpp"

namespace satchel::core::cli {

/// Cut short when long. Where only bytes that do not show differ, it says so. Lines without a last line
/// break.
std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeLabel,
                        std::string_view afterLabel);

}  // namespace satchel::core::cli
