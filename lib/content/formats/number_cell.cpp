#include "formats/number_cell.hpp"

#include <algorithm>
#include "base/errors.hpp"
#include "base/numbers.hpp"

namespace satchel::core {

namespace {

/// Whether `mark` could be a thousands separator in this number, as in `1,000` or `12.500`.
bool mayBeGrouped(std::string_view number, char mark) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    const std::size_t at = number.find(mark);
    return at >= 1 && at <= 3 && number.size() == at + 4 && number.front() != '0' &&
           parseDigits(number.substr(0, at)) && parseDigits(number.substr(at + 1));
}

/// A number as its digits, without a point, times a power of ten.
struct Decimal {
    __extension__ using Digits = __int128;

    Digits digits = 0;
    int exponent = 0;

    explicit Decimal(double number) {
        const std::string spelling = formatted("{}", number);
        const std::size_t end = std::min(spelling.find('e'), spelling.size());
        for (std::size_t index = 0; index < end; ++index) {
            if (spelling[index] >= '0' && spelling[index] <= '9') {
                digits = digits * 10 + (number < 0 ? '0' - spelling[index] : spelling[index] - '0');
                exponent -= index > spelling.find('.') ? 1 : 0;
            }
        }
        exponent += end < spelling.size() ? std::stoi(spelling.substr(end + 1)) : 0;
    }
};

}  // namespace

std::optional<double> parseNumberCell(const Value& cell, NumberStyle style, bool wantsWhole) {
    const bool isPercent = cell.text().ends_with('%');
    std::string spelling(
        trimCell(std::string_view(cell.text()).substr(0, cell.text().size() - (isPercent ? 1 : 0))));
    if (cell.isText() && (mayBeGrouped(spelling, ',') ||
                          (mayBeGrouped(spelling, '.') && (style.pointMayGroup || wantsWhole)))) {
        const std::size_t mark = spelling.size() - 4;
        const std::string fraction = spelling.substr(0, mark) + '.' + spelling.substr(mark + 1) + '0';
        failAt(cell.position(),
               "{} could be read two ways; write {}{}, or format the column without a thousands separator",
               cite(cell.text()), std::string(spelling).erase(mark, 1), wantsWhole ? "" : " or " + fraction);
    }
    const bool hasComma = spelling.find(',') != std::string::npos;
    std::ranges::replace(spelling, ',', '.');
    const std::optional<double> number = parseNumber(isPercent ? spelling + "e-2" : spelling);
    if (number && hasComma && !style.commaIsDecimal) {
        failAt(cell.position(),
               "{} has a decimal comma, in a sheet whose columns are separated by commas; write a point, or "
               "export it with semicolons",
               cite(cell.text()));
    }
    return number;
}

double decimalProduct(double one, double other) {
    const Decimal left(one);
    const Decimal right(other);
    return parseNumber(formatted("{}e{}", left.digits * right.digits, left.exponent + right.exponent))
        .value_or(one * other);
}

}  // namespace satchel::core
