#include "report/page.hpp"

#include "base/formatted.hpp"
#include "serialization/json.hpp"

#include <string_view>

namespace satchel::core::cli {

namespace {

/// The build puts the files together.
constexpr std::string_view pageTemplate =
#include "report_page.inc"
    ;

}  // namespace

std::string reportPage(const Value& data) {
    constexpr std::string_view hole = "{{data}}";
    const std::size_t place = pageTemplate.find(hole);
    std::string page(pageTemplate.substr(0, place));
    // Without these, no text of the user's can end the element, or look like an attribute.
    for (const char letter : toJson(data)) {
        if (letter == '<' || letter == '>' || letter == '&' || letter == '=') {
            page += formatted("\\u{:04x}", static_cast<int>(letter));
        } else {
            page += letter;
        }
    }
    return page.append(pageTemplate.substr(place + hole.size()));
}

}  // namespace satchel::core::cli
