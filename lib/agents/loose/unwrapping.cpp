#include "loose/unwrapping.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace satchel::core {
namespace {

std::string_view withoutOneWrapper(std::string_view text) {
    // Emphasis and backticks may open before a label, so each side is taken off by itself.
    constexpr auto wrappers = std::to_array<std::pair<std::string_view, std::string_view>>({
        {">", ""},          {"- ", ""},         {"1. ", ""},        {"1) ", ""},
        {"please ", ""},    {"", "."},          {"", "!"},          {"`", ""},
        {"", "`"},          {"*", ""},          {"", "*"},          {"[", "]"},
        {"(", ")"},         {"\"", "\""},       {"'", "'"},         {"“", "”"},
        {"$", "$"},         {"_", "_"},         {"", "</s>"},       {"", "<|end|>"},
        {"", "<|eot_id|>"}, {"", "<|im_end|>"}, {"", "<|return|>"}, {"", "<|endoftext|>"},
    });
    for (const auto& [opening, closing] : wrappers) {
        if (text.size() > opening.size() + closing.size() &&
            equalsIgnoringCase(text.substr(0, opening.size()), opening) && text.ends_with(closing)) {
            return trim(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
        }
    }
    return text;
}

}  // namespace

std::string_view unwrapped(std::string_view line) {
    line = trim(line);
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        line = withoutOneWrapper(line);
    }
    return line;
}

std::string_view beforeRemark(std::string_view line) {
    // Any other parenthesis may tell which thing is meant, as in `drop scroll (the red one)`.
    constexpr auto openings = std::to_array<std::string_view>(
        {". ",        "! ",      "` ",        "** ",           " - ",        " – ",      "—",
         " because ", " since ", " so that ", " (to ",         " (because ", " (since ", " (so ",
         " (this ",   " (it ",   " (I ",      " Observation:", " Thought:",  " Reason:", " Explanation:"});
    std::size_t end = line.size();
    for (const std::string_view opening : openings) {
        end = std::min(end, line.find(opening));
    }
    return line.substr(0, end);
}

}  // namespace satchel::core
