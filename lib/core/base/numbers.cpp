#include "base/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace satchel::core {
namespace {

bool isDecimalDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::optional<double> parseInBase(std::string_view digits, int base) {
    std::uint64_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, problem] = std::from_chars(digits.data(), end, number, base);
    if (problem != std::errc{} || stop != end) {
        return std::nullopt;
    }
    return static_cast<double>(number);
}

std::optional<double> parseUnsigned(std::string_view text) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (text == ".inf" || text == ".Inf" || text == ".INF") {
        return infinity;
    }
    if (text.empty() || !(isDecimalDigit(text.front()) || text.front() == '.')) {
        return std::nullopt;
    }
    double number = 0;
    const char* end = text.data() + text.size();
    // Standard libraries differ in whether from_chars reads a double, and in its result out of range.
    return fast_float::from_chars(text.data(), end, number).ptr == end ? std::optional(number) : std::nullopt;
}

std::string_view withoutSign(std::string_view spelling) {
    return spelling.starts_with('-') || spelling.starts_with('+') ? spelling.substr(1) : spelling;
}

}  // namespace

std::optional<double> parseNumber(std::string_view spelling) {
    if (const auto whole = parseDigits(spelling)) {
        return static_cast<double>(*whole);
    }
    if (spelling.starts_with("0x") || spelling.starts_with("0o")) {
        return parseInBase(spelling.substr(2), spelling[1] == 'x' ? 16 : 8);
    }
    if (spelling == ".nan" || spelling == ".NaN" || spelling == ".NAN") {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const auto number = parseUnsigned(withoutSign(spelling));
    return number && spelling.starts_with('-') ? -*number : number;
}

std::string formatNumber(double number) {
    if (number == 0) {
        return "0";
    }
    const double size = std::abs(number);
    const auto style = size >= 1e-6 && size < 1e21 ? std::chars_format::fixed : std::chars_format::scientific;
    std::array<char, 64> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, style).ptr};
}

std::string canonicalNumber(std::string_view spelling) {
    const std::string_view digits = withoutSign(spelling);
    if (!std::all_of(digits.begin(), digits.end(), isDecimalDigit)) {
        return formatNumber(parseNumber(spelling).value_or(0));
    }
    const std::size_t first = digits.find_first_not_of('0');
    if (first == std::string_view::npos) {
        return "0";
    }
    return std::string(spelling.starts_with('-') ? "-" : "").append(digits.substr(first));
}

double roundToMillionths(double number) {
    // Past this size a double has no sixth decimal, and scaling it would only add error.
    constexpr double largestWithMillionths = 9e9;
    return std::abs(number) < largestWithMillionths ? std::round(number * 1e6) / 1e6 : number;
}

}  // namespace satchel::core
