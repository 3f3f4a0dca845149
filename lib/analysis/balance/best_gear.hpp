#pragma once

#include "rules/act.hpp"

namespace satchel::core {

struct BestGear {
    double value = 0;
    std::vector<std::pair<SlotRef, ItemId>> worn;
    /// False if the search has ended early, so that better gear may exist.
    bool isProved = true;
};

/// The most choices that the search tries. It counts these and not time, so every machine gets the same
/// answer.
inline constexpr std::size_t usualGearChoices = 20'000'000;

/// Finds the gear of the whole catalog that gives the actor the highest value of the stat, by branch and
/// bound. Leaves the world as it was. Throws the error `limit`.
BestGear findBestGear(Act& act, const std::string& stat, std::optional<Coins> budget,
                      std::size_t mostChoices = usualGearChoices);

}  // namespace satchel::core
