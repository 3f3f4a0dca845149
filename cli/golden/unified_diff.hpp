#pragma once

#include <string>
#include <string_view>

#include "io/status.hpp"

namespace satchel::core::cli {

/// A long diff is truncated. If the texts differ only in invisible bytes, the diff says so. There is no line
/// break after the last line.
std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeLabel,
                        std::string_view afterLabel);

}  // namespace satchel::core::cli
