#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace satchel::core {

/// When a wording means its step.
enum class Proviso : std::uint8_t {
    none,
    /// The thing is elsewhere in the place, or where the actor stands.
    thingIsAway,
    thingIsBeside,
    /// The thing accepts the item, or does not.
    accepted,
    notAccepted,
    /// The item opens the thing's lock. Where the wording names no item, it is the one that would.
    unlocks,
    /// The thing, which is no lock, accepts the item. Where the wording names no thing, it is the one that
    /// would.
    trades,
    /// The step is worked out from what is to be made, and from what.
    crafts,
};

/// One way in which people and models say a step.
struct Wording {
    /// Words with `|` between them are choices, `_` joins the words of one choice, and what is in brackets
    /// may be left out. Words in capitals are holes: see loose/holes.hpp.
    std::string_view pattern;
    /// COUNT is the count that was said with the first item, and IN is `in` or `on`.
    std::string_view step;
    Proviso proviso = Proviso::none;
};

std::span<const Wording> wordings();

/// Each direction after its short form.
std::span<const std::pair<std::string_view, std::string_view>> directions();

/// What this folded word is usually meant as, such as `take` for `grab`; empty if nothing.
std::string_view verbMeantBy(std::string_view word);

}  // namespace satchel::core
