#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel::core {

/// Reads a number in the syntax of the YAML 1.2 core schema, which includes every JSON number. The result may
/// be infinite or NaN.
std::optional<double> parseNumber(std::string_view spelling);

/// Reads a run of at most 18 digits.
inline std::optional<std::int64_t> parseDigits(std::string_view digits) {
    constexpr std::size_t longestThatFits = 18;
    if (digits.empty() || digits.size() > longestThatFits) {
        return std::nullopt;
    }
    std::int64_t number = 0;
    for (const char digit : digits) {
        if (digit < '0' || digit > '9') {
            return std::nullopt;
        }
        number = number * 10 + (digit - '0');
    }
    return number;
}

/// The shortest text that reads back as this number. A whole number is written without a fraction.
std::string formatNumber(double number);

/// Gives equal numbers the same spelling. Whole numbers keep every digit, however many they have.
std::string canonicalNumber(std::string_view spelling);

/// Rounds a computed number to the six decimals that Satchel prints and compares.
double roundToMillionths(double number);

}  // namespace satchel::core
