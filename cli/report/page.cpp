#include "report/page.hpp"

#include "base/formatted.hpp"
#include "serialization/json.hpp"

#include <string_view>

namespace satchel::core::cli {

namespace {

// The build joins each page's files into one string.
constexpr std::string_view reportTemplate =
#include "report_page.inc"
    ;
constexpr std::string_view gamesTemplate =
#include "games_page.inc"
    ;

std::string withData(std::string_view pageTemplate, const Value& data) {
    constexpr std::string_view hole = "{{data}}";
    const std::size_t place = pageTemplate.find(hole);
    std::string page(pageTemplate.substr(0, place));
    // With these characters escaped, the user's text can neither close the element nor look like an
    // attribute.
    for (const char letter : toJson(data)) {
        if (letter == '<' || letter == '>' || letter == '&' || letter == '=') {
            page += formatted("\\u{:04x}", static_cast<int>(letter));
        } else {
            page += letter;
        }
    }
    return page.append(pageTemplate.substr(place + hole.size()));
}

}  // namespace

std::string reportPage(const Value& data) {
    return withData(reportTemplate, data);
}

std::string gamesPage(const Value& data) {
    return withData(gamesTemplate, data);
}

}  // namespace satchel::core::cli
