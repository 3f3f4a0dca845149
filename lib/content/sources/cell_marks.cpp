#include "sources/cell_marks.hpp"

#include <algorithm>
#include <array>
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace satchel::core {

namespace {

/// The text's first character, if it is one that people draw lines with; otherwise empty.
std::string_view leadingLineMark(std::string_view text) {
    constexpr auto marks = std::to_array<std::string_view>(
        {"-", "=", "#", "*", "~", "_", "/", "`", ":", "+", "–", "—", "―", "─", "━", "═", "＝"});
    const auto found =
        std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
    return found != marks.end() ? *found : "";
}

}  // namespace

bool isErrorValue(std::string_view cell) {
    if (!cell.starts_with('#')) {
        return cell.starts_with("Err:") && cell.size() == 7 && parseDigits(cell.substr(4));
    }
    // A column that is too narrow for its number shows a run of #.
    if (cell.find_first_not_of('#') == std::string_view::npos) {
        return cell.size() >= 3;
    }
    // In every language, an error value is a word in capitals that ends in ! or ?. This list has the
    // exceptions, and the English values so that they match in any case.
    constexpr auto others = std::to_array<std::string_view>(
        {"#n/a", "#na", "#nv", "#n/d", "#n/b", "#i/t", "#yok", "#н/д", "#δ/υ", "#hiányzik",
         "#není_k_dispozici", "#getting_data", "#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!"});
    const bool isInCapitals = cell.find_first_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos;
    const bool hasWord = !isNumberCell(cell.substr(1, 1)) && cell.size() > 3;
    return ((cell.ends_with('!') || cell.ends_with('?')) && isInCapitals && hasWord) ||
           contains(others, foldCase(cell));
}

bool isDivider(std::string_view cell) {
    const std::string_view first = leadingLineMark(cell);
    if (first.empty()) {
        return cell.starts_with("<!--");
    }
    std::size_t marks = 0;
    std::string_view rest = cell;
    for (; !leadingLineMark(rest).empty(); ++marks) {
        rest.remove_prefix(leadingLineMark(rest).size());
    }
    if (marks == 1) {
        return rest.empty() ? first == "#" || first == "-" || first == "–" || first == "—"
                            : rest.starts_with(' ') && (first == "#" || rest.ends_with(first));
    }
    // An identifier may start with two such marks, as `__base` and `::ore` do.
    return marks > 2 || rest.empty() || (first != "_" && first != ":" && first != "+");
}

bool isDividerWhenAlone(std::string_view cell) {
    constexpr auto openings =
        std::to_array<std::string_view>({"#", ";", ">", "<", "* ", "- ", "■", "▼", "【"});
    const auto opensWith = [&](std::string_view opening) {
        return cell.starts_with(opening) && !isNumberCell(cell.substr(opening.size()));
    };
    const bool isInBrackets = cell.starts_with('[') && cell.find(']') == cell.size() - 1;
    return isDivider(cell) || isInBrackets ||
           (std::ranges::any_of(openings, opensWith) && !isErrorValue(cell));
}

bool isLabelOfSums(std::string_view cell) {
    constexpr auto labels = std::to_array<std::string_view>(
        {"total", "totals", "sum", "grand total", "subtotal", "sub-total", "average", "summe", "gesamt",
         "totale", "итого", "합계", "合计", "合計", "总计"});
    // Excel's Subtotal writes labels such as `Ores Total`.
    return contains(labels, foldCase(cell.substr(0, cell.size() - (cell.ends_with(':') ? 1 : 0)))) ||
           cell.ends_with(" Total");
}

bool meansNone(std::string_view cell) {
    constexpr auto spellings = std::to_array<std::string_view>(
        {"-", "--", "–", "—", "-1", "none", "null", "nil", "n/a", "na", "없음"});
    return contains(spellings, foldCase(cell));
}

bool isNumberCell(std::string_view cell) {
    return parseNumber(cell) || (cell.find_first_of("0123456789") != std::string_view::npos &&
                                 cell.find_first_not_of("0123456789.,+-% ") == std::string_view::npos);
}

}  // namespace satchel::core
