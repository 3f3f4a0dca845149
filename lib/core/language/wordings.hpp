#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace satchel::core {

/// The condition under which a wording translates to its step.
enum class Proviso : std::uint8_t {
    none,
    /// The thing is elsewhere in the place (`thingIsAway`), or where the actor stands (`thingIsBeside`).
    thingIsAway,
    thingIsBeside,
    /// The thing accepts the item, or does not.
    accepted,
    notAccepted,
    /// The item opens the thing's lock. If the wording names no item, an item that opens the lock is meant.
    unlocks,
    /// The thing is not a lock, and accepts the item. If the wording names no thing, a thing that accepts the
    /// item is meant.
    trades,
    /// The step is derived from the product and the ingredients that the wording names.
    crafts,
};

/// One way in which people and models phrase a step.
struct Wording {
    /// `|` separates alternatives, `_` joins the words of one alternative, and brackets mark optional parts.
    /// Words in capitals are holes (placeholders): see loose/holes.hpp.
    std::string_view pattern;
    /// In this template, COUNT is the count given with the first item, and IN is `in` or `on`.
    std::string_view step;
    Proviso proviso = Proviso::none;
};

std::span<const Wording> wordings();

/// Pairs of a direction's abbreviation and its full name.
std::span<const std::pair<std::string_view, std::string_view>> directions();

/// The verb that this case-folded word usually means, such as `take` for `grab`, or empty if there is none.
std::string_view verbMeantBy(std::string_view word);

}  // namespace satchel::core
