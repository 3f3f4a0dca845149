#pragma once

#include <string>
#include "base/value.hpp"

namespace satchel::core {

/// Converts the bytes to UTF-8 without a byte order mark. Throws DocumentError at the line of `file` that is
/// not valid in `encoding`, or at `naming` if there is no such encoding.
std::string decodeText(std::string bytes, const std::string& encoding, std::uint32_t file,
                       SourcePosition naming);

}  // namespace satchel::core
