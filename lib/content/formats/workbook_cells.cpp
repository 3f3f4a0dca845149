#include "formats/workbook_cells.hpp"

#include <chrono>
#include <cmath>
#include "base/formatted.hpp"
#include "base/numbers.hpp"
#include "formats/number_cell.hpp"

namespace satchel::core {

NumberFormat kindOfFormat(int id, std::string_view code) {
    if (code.empty()) {
        const bool isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                            (id >= 50 && id <= 58);
        return isDate                ? NumberFormat::date
               : id == 9 || id == 10 ? NumberFormat::percent
                                     : NumberFormat::plain;
    }
    bool hasDigit = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char letter = toLowerAscii(code[at]);
        // A date's format has its letters before any digit, and `General` stands for digits.
        hasDigit = hasDigit || letter == '0' || letter == '#' || letter == 'g';
        if (letter == '"' || letter == '[') {
            at = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            ++at;
        } else if (letter == '%') {
            return NumberFormat::percent;
        } else if (!hasDigit && contains(std::string_view("ymdhs"), letter)) {
            return NumberFormat::date;
        }
    }
    return NumberFormat::plain;
}

std::string textOfStoredPercent(std::string_view stored) {
    const std::optional<double> number = parseNumber(textOfStoredNumber(stored));
    return number && std::isfinite(*number * 100) ? formatNumber(decimalProduct(*number, 100)) + '%'
                                                  : std::string(stored);
}

std::string textOfStoredNumber(std::string_view stored) {
    if (stored.find_first_of("eE.") == std::string_view::npos) {
        return std::string(stored);
    }
    const std::optional<double> number = parseNumber(stored);
    if (!number || !std::isfinite(*number)) {
        return std::string(stored);
    }
    return formatNumber(parseNumber(formatted("{:.15g}", *number)).value_or(*number));
}

std::string textOfStoredDate(std::string_view stored, bool countsFrom1904) {
    namespace chrono = std::chrono;
    constexpr double daysToTheYear9999 = 2'958'465;
    constexpr double secondsInADay = 86'400;
    const double days = parseNumber(stored).value_or(-1);
    if (!(days >= 0 && days <= daysToTheYear9999)) {
        // A spreadsheet shows this for a number that is no date.
        return "#####";
    }
    const chrono::sys_days start = countsFrom1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
    const chrono::sys_seconds moment = start + chrono::seconds(std::llround(days * secondsInADay));
    const chrono::sys_days day = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss time(moment - day);
    const std::string ofDate =
        formatted("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                  static_cast<unsigned>(date.day()));
    const std::string ofTime =
        formatted("{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
    return days < 1 ? ofTime : moment == day ? ofDate : ofDate + ' ' + ofTime;
}

std::string textOfStoredString(std::string stored) {
    constexpr std::string_view opening = "_x00";
    constexpr std::size_t length = 7;
    std::size_t kept = std::min(stored.find(opening), stored.size());
    for (std::size_t at = kept; at < stored.size(); ++kept) {
        const std::string_view next = std::string_view(stored).substr(at, length);
        const bool mayBeEscape = next.size() == length && next.starts_with(opening) && next.ends_with('_');
        const double code =
            mayBeEscape ? parseNumber("0x" + std::string(next.substr(opening.size(), 2))).value_or(0) : 0;
        const bool isEscape = code > 0 && code < 0x80;
        stored[kept] = isEscape ? static_cast<char>(code) : stored[at];
        at += isEscape ? length : 1;
    }
    stored.resize(kept);
    return withPlainLineEnds(std::move(stored));
}

}  // namespace satchel::core
