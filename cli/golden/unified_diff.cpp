#include "golden/unified_diff.hpp"

#include <algorithm>
#include <span>
#include "base/formatted.hpp"

#include "base/text.hpp"

namespace satchel::core::cli {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t mostLinesShown = 120;
/// A diff takes time quadratic in the size of the part that differs, and only its start is shown.
constexpr std::size_t mostLinesCompared = 2000;
constexpr std::size_t contextLines = 3;

Lines linesOf(std::string_view text) {
    return text.empty() ? Lines()
                        : splitAt(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n');
}

std::string visiblePartOf(std::string_view text) {
    // A byte order mark, a no-break space and a zero-width space.
    constexpr auto unseen =
        std::to_array<std::string_view>({" ", "\t", "\r", "\n", byteOrderMark, "\xC2\xA0", "\xE2\x80\x8B"});
    std::string visible;
    while (!text.empty()) {
        const auto found = std::find_if(unseen.begin(), unseen.end(),
                                        [&](std::string_view bytes) { return text.starts_with(bytes); });
        visible.append(text.substr(0, found == unseen.end() ? 1 : 0));
        text.remove_prefix(found == unseen.end() ? 1 : found->size());
    }
    return visible;
}

std::string withBytesSpelledOut(std::string_view line) {
    std::string spelled = "\"";
    for (const char byte : line) {
        spelled += byte >= ' ' && byte <= '~' ? std::string(1, byte)
                                              : formatted("\\x{:02X}", static_cast<unsigned char>(byte));
    }
    return spelled + '"';
}

std::string explainInvisible(const Lines& before, const Lines& after) {
    const auto [one, other] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    if (one == before.end() || other == after.end()) {
        return "only invisible bytes differ: the line breaks at the end of the file";
    }
    return formatted(
        "only invisible bytes differ, such as spaces or a byte order mark; first in line {}:\n-{}\n+{}",
        one - before.begin() + 1, withBytesSpelledOut(*one), withBytesSpelledOut(*other));
}

/// A line of a diff, with how many lines of each side come before it.
struct LineEdit {
    char sign;
    std::string_view line;
    std::size_t before;
    std::size_t after;
};

/// Finds the edits from the longest common subsequence of the two sides.
std::vector<LineEdit> editsBetween(std::span<const std::string_view> before,
                                   std::span<const std::string_view> after) {
    std::vector common(before.size() + 1, std::vector<std::uint16_t>(after.size() + 1));
    for (std::size_t left = before.size(); left-- > 0;) {
        for (std::size_t right = after.size(); right-- > 0;) {
            common[left][right] = before[left] == after[right]
                                      ? static_cast<std::uint16_t>(common[left + 1][right + 1] + 1)
                                      : std::max(common[left + 1][right], common[left][right + 1]);
        }
    }
    std::vector<LineEdit> edits;
    for (std::size_t left = 0, right = 0; left < before.size() || right < after.size();) {
        const bool hasBoth = left < before.size() && right < after.size();
        const bool isRemoved =
            hasBoth ? common[left + 1][right] >= common[left][right + 1] : left < before.size();
        const char sign = hasBoth && before[left] == after[right] ? ' ' : isRemoved ? '-' : '+';
        edits.push_back({sign, sign == '+' ? after[right] : before[left], left, right});
        left += sign == '+' ? 0 : 1;
        right += sign == '-' ? 0 : 1;
    }
    return edits;
}

void appendHunk(Words& lines, std::span<const LineEdit> hunk, std::size_t skipped) {
    const auto without = [&](char sign) {
        return std::ssize(hunk) - std::ranges::count(hunk, sign, &LineEdit::sign);
    };
    lines.push_back(formatted("@@ -{},{} +{},{} @@", skipped + hunk.front().before + 1, without('+'),
                              skipped + hunk.front().after + 1, without('-')));
    for (const LineEdit& edit : hunk) {
        lines.push_back(edit.sign + (isUtf8(edit.line) && !hasControlCharacter(edit.line)
                                         ? std::string(edit.line)
                                         : withBytesSpelledOut(edit.line)));
    }
}

Words hunksBetween(const Lines& before, const Lines& after) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::size_t skipped = shared - std::min(shared, contextLines);
    const auto window = [&](const Lines& lines) {
        return std::span(lines).subspan(skipped, std::min(lines.size() - skipped, mostLinesCompared));
    };
    const std::vector<LineEdit> edits = editsBetween(window(before), window(after));
    Words lines;
    std::size_t start = 0;
    std::size_t end = 0;
    for (std::size_t index = 0; index < edits.size(); ++index) {
        if (edits[index].sign == ' ') {
            continue;
        }
        if (const std::size_t first = index - std::min(index, contextLines); end == 0 || first > end) {
            if (end != 0) {
                appendHunk(lines, std::span(edits).subspan(start, end - start), skipped);
            }
            start = first;
        }
        end = std::min(index + contextLines + 1, edits.size());
    }
    appendHunk(lines, std::span(edits).subspan(start, end - start), skipped);
    return lines;
}

}  // namespace

std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeLabel,
                        std::string_view afterLabel) {
    const std::string labels = formatted("--- {}\n+++ {}\n", beforeLabel, afterLabel);
    if (visiblePartOf(before) == visiblePartOf(after)) {
        return labels + explainInvisible(linesOf(before), linesOf(after));
    }
    Words lines = hunksBetween(linesOf(before), linesOf(after));
    if (lines.size() > mostLinesShown) {
        lines.resize(mostLinesShown);
        lines.push_back(formatted("(the diff is cut at {} lines; after --update, `git diff` shows all of it)",
                                  mostLinesShown));
    }
    return labels + joinWith(lines, "\n");
}

}  // namespace satchel::core::cli
