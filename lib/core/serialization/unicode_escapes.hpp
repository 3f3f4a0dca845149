#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace satchel::core {

constexpr std::size_t unicodeEscapeLength = 6;
constexpr std::size_t surrogatePairLength = 2 * unicodeEscapeLength;

/// If the text starts with a `\uXXXX` escape of a surrogate, returns that code unit.
inline std::optional<std::uint32_t> leadingSurrogate(std::string_view text) {
    if (!text.starts_with("\\u") || text.size() < unicodeEscapeLength) {
        return std::nullopt;
    }
    std::uint32_t unit = 0;
    std::from_chars(text.data() + 2, text.data() + unicodeEscapeLength, unit, 16);
    return unit >= 0xD800 && unit <= 0xDFFF ? std::optional(unit) : std::nullopt;
}

/// If the text starts with two `\uXXXX` escapes that form a surrogate pair, returns their code point.
inline std::optional<std::uint32_t> leadingSurrogatePair(std::string_view text) {
    const std::optional<std::uint32_t> high = leadingSurrogate(text);
    if (!high || *high >= 0xDC00) {
        return std::nullopt;
    }
    const std::optional<std::uint32_t> low = leadingSurrogate(text.substr(unicodeEscapeLength));
    if (!low || *low < 0xDC00) {
        return std::nullopt;
    }
    return 0x10000 + (*high - 0xD800) * 0x400 + (*low - 0xDC00);
}

}  // namespace satchel::core
