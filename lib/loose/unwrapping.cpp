#include "loose/unwrapping.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.hpp"

namespace satchel::core {
namespace {

bool startsIgnoringCase(std::string_view text, std::string_view start) {
    return equalsIgnoringCase(text.substr(0, start.size()), start);
}

/// The length of `Action:`, `**Action:**` or `Action 3:` at the start, or 0.
std::size_t lengthOfLabel(std::string_view text) {
    constexpr std::string_view label = "action";
    constexpr std::size_t longest = 16;
    text = text.substr(0, longest);
    const std::size_t colon = startsIgnoringCase(text, label)
                                  ? text.find_first_not_of(" *0123456789", label.size())
                                  : std::string_view::npos;
    return colon != std::string_view::npos && text[colon] == ':'
               ? std::min(text.find_first_not_of('*', colon + 1), text.size())
               : 0;
}

std::string_view afterLabel(std::string_view text) {
    std::optional<std::string_view> action;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool startsWord =
            at == 0 || toLowerAscii(text[at - 1]) < 'a' || toLowerAscii(text[at - 1]) > 'z';
        // Within a sentence, as in `my last action: ...`, it is no label.
        const bool standsOut = text[at] == 'A' || at == 0 || text[at - 1] == '\n';
        if (const std::size_t length = startsWord && standsOut ? lengthOfLabel(text.substr(at)) : 0;
            length > 0) {
            if (action) {
                return {};
            }
            action = text.substr(at + length);
        }
    }
    return action.value_or(text);
}

std::string_view withoutOneWrapper(std::string_view text) {
    constexpr auto wrappers =
        std::to_array<std::pair<std::string_view, std::string_view>>({{">", ""},
                                                                      {"- ", ""},
                                                                      {"please ", ""},
                                                                      {"", "."},
                                                                      {"", "!"},
                                                                      {"[", "]"},
                                                                      {"(", ")"},
                                                                      {"```text\n", "```"},
                                                                      {"`", "`"},
                                                                      {"*", "*"},
                                                                      {"\"", "\""},
                                                                      {"'", "'"},
                                                                      {"“", "”"},
                                                                      {"<action>", "</action>"}});
    for (const auto& [opening, closing] : wrappers) {
        if (text.size() > opening.size() + closing.size() && startsIgnoringCase(text, opening) &&
            text.ends_with(closing)) {
            return trim(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
        }
    }
    return text;
}

}  // namespace

std::string_view unwrapped(std::string_view text) {
    text = trim(afterLabel(text));
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text = withoutOneWrapper(text);
    }
    return text.find('\n') == std::string_view::npos ? text : std::string_view();
}

}  // namespace satchel::core
