#include "golden/junit.hpp"

#include <algorithm>

namespace satchel::core::cli {
namespace {

std::string escapeXml(std::string_view text) {
    std::string escaped;
    for (const std::string_view line : splitAt(text, '\n')) {
        // XML cannot hold these bytes at all, so a line that has them is quoted as in JSON.
        const bool isUnfit = !isUtf8(line) || hasControlCharacter(line) ||
                             line.find("\xEF\xBF\xBE") != std::string_view::npos ||
                             line.find("\xEF\xBF\xBF") != std::string_view::npos;
        for (const char letter : isUnfit ? inQuotes(line) : std::string(line)) {
            const bool isMarkup = std::string_view("<>&\"").find(letter) != std::string_view::npos;
            escaped += isMarkup ? formatted("&#{};", static_cast<int>(letter))
                                : std::string(1, isUnfit && (letter & 0x80) != 0 ? '?' : letter);
        }
        escaped += '\n';
    }
    return escaped.substr(0, escaped.size() - 1);
}

}  // namespace

std::string junitReport(std::span<const TestResult> results) {
    const auto failures = std::count_if(results.begin(), results.end(),
                                        [](const TestResult& result) { return !result.failure.empty(); });
    double seconds = 0;
    for (const TestResult& result : results) {
        seconds += result.seconds;
    }
    // Whatever keeps a scenario from passing is a failure, as in the summary that `test` prints.
    const std::string totals =
        formatted(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", results.size(), failures, seconds);
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml += formatted("<testsuites {0}>\n  <testsuite name=\"satchel\" {0} skipped=\"{1}\">\n", totals,
                     std::ranges::count(results, true, &TestResult::isSkipped));
    for (const TestResult& result : results) {
        xml += formatted(R"(    <testcase classname="satchel" name="{}" time="{:.3f}")",
                         escapeXml(result.name), result.seconds);
        xml += result.isSkipped ? "><skipped/></testcase>\n"
               : result.failure.empty()
                   ? "/>\n"
                   : formatted(">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                               escapeXml(result.failure), escapeXml(result.details));
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace satchel::core::cli
