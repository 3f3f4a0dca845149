#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace satchel::core {

// How the values that a workbook stores become the texts of cells.

enum class NumberFormat : std::uint8_t { plain, percent, date };

/// `code` is empty for the formats that are built in. A time counts as a date.
NumberFormat kindOfFormat(int id, std::string_view code);

/// A stored number with the 15 digits that a spreadsheet shows, so that `0.30000000000000004` is `0.3`.
/// A number that has no point or exponent keeps all its digits.
std::string textOfStoredNumber(std::string_view stored);

/// A stored `0.35` as `35%`.
std::string textOfStoredPercent(std::string_view stored);

/// A stored date as `2024-01-03`, with the time if it has one. A date is text, so that a `1-3` which the
/// spreadsheet has turned into a date is never taken for a number.
std::string textOfStoredDate(std::string_view stored, bool countsFrom1904);

/// Undoes a workbook's escapes of control characters, such as `_x000D_`, and gives each line an LF.
std::string textOfStoredString(std::string stored);

}  // namespace satchel::core
