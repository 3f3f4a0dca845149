#include "tasks/made_up_names.hpp"

#include <array>

namespace satchel::core {

std::string MadeUpNames::next(KeyedDice& dice) {
    constexpr auto onsets =
        std::to_array<std::string_view>({"b", "br", "d",  "dr", "g", "gl", "h",  "j", "k", "kr", "l",
                                         "m", "pl", "qu", "sk", "t", "th", "tr", "v", "y", "z"});
    constexpr auto vowels = std::to_array<std::string_view>({"a", "e", "i", "o", "u"});
    constexpr auto middles = std::to_array<std::string_view>(
        {"lb", "lm", "lv", "mb", "nd", "nv", "rb", "rm", "rv", "sk", "zn", "th"});
    constexpr auto endings = std::to_array<std::string_view>(
        {"ak", "ax", "ek", "ev", "ik", "iv", "oth", "ov", "uk", "ul", "un", "yr"});
    std::string start;
    while (start.empty() || !starts_.insert(start).second) {
        start = dice.pick(onsets);
        start += dice.pick(vowels);
        start += dice.pick(middles);
    }
    return start.append(dice.pick(endings));
}

}  // namespace satchel::core
