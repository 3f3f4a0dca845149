#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace satchel::core {

/// The laws that a game can break, each named after its finding. Where a step breaks several, the first
/// counts.
enum class BreachKind : std::uint8_t {
    crashed,
    refusalChanged,
    reloadChanged,
    duplicated,
    lost,
    dataChanged,
    badStack,
    differs
};

struct BreachKindInfo {
    std::string_view name;
    std::string_view law;
};

inline constexpr std::string_view lawOfConservation =
    "Copies and coins change only by the count that an add or a remove reports, or by the scene's recipe or "
    "price.";

inline constexpr auto breachKinds = std::to_array<BreachKindInfo>({
    {"crashed", "The game answers in time, and without an error."},
    {"refusal-changed", "A step that the game refuses changes nothing."},
    {"reload-changed",
     "After a reload, each container has the same stacks, and the equipment and coins are the same."},
    {"duplicated", lawOfConservation},
    {"lost", lawOfConservation},
    {"data-changed", "A copy keeps its data."},
    {"bad-stack",
     "A count is a whole number from 1 to the item's maxStack, and there are no more stacks than slots."},
    {"differs", "With --compare, the game does as Satchel does."},
});

inline const BreachKindInfo& infoOf(BreachKind kind) {
    return breachKinds.at(static_cast<std::size_t>(kind));
}

/// A broken law, with what exactly was wrong.
struct Breach {
    BreachKind kind;
    std::string message;
};

}  // namespace satchel::core
