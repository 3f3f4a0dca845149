#include "golden/unified_diff.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>
#include "base/formatted.hpp"

#include "base/text.hpp"

namespace satchel::core::cli {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t mostLinesShown = 120;
/// The work of a diff grows with the square of what differs, and only its start is shown.
constexpr std::ptrdiff_t mostLinesCompared = 2000;
constexpr std::ptrdiff_t contextLines = 3;

Lines linesOf(std::string_view text) {
    return text.empty() ? Lines()
                        : splitAt(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n');
}

std::string visiblePartOf(std::string_view text) {
    // A byte order mark, a no-break space and a zero-width space.
    constexpr auto unseen =
        std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\x8B"});
    std::string visible;
    while (!text.empty()) {
        const auto* const found = std::find_if(
            unseen.begin(), unseen.end(), [&](std::string_view bytes) { return text.starts_with(bytes); });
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

Words hunksBetween(const Lines& before, const Lines& after) {
    const auto shared =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    const std::ptrdiff_t skipped = std::max<std::ptrdiff_t>(shared - contextLines, 0);
    const auto window = [&](const Lines& lines) {
        return Words(lines.begin() + skipped,
                     lines.begin() + std::min(std::ssize(lines), skipped + mostLinesCompared));
    };
    dtl::Diff<std::string, Words> diff(window(before), window(after));
    diff.compose();
    diff.composeUnifiedHunks();
    Words lines;
    for (const auto& hunk : diff.getUniHunks()) {
        lines.push_back(formatted("@@ -{},{} +{},{} @@", hunk.a + skipped, hunk.b, hunk.c + skipped, hunk.d));
        for (const auto* part : {&hunk.common[0], &hunk.change, &hunk.common[1]}) {
            for (const auto& [line, edit] : *part) {
                const char sign = edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ';
                lines.push_back(
                    sign + (isUtf8(line) && !hasControlCharacter(line) ? line : withBytesSpelledOut(line)));
            }
        }
    }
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
