#pragma once

#include <string>

#include "base/limits.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The length is in bytes and includes the quotes. A longer key must be an explicit key, after a `?`.
constexpr std::size_t longestImplicitKey = 1024;

/// Reads one YAML document by the 1.2 core schema, with anchors and `<<`. Throws DocumentError.
Value parseYaml(const std::string& bytes, std::uint32_t file = 0, int deepest = limits::nesting);

/// YAML that any reader, of version 1.1 or 1.2, reads back as the same data.
std::string toYaml(const Value& value);

}  // namespace satchel::core
