#pragma once

#include <bitset>

#include "rules/stats.hpp"

namespace satchel::core {

/// The most slots that `best` fills.
inline constexpr std::size_t mostGearSlots = 256;

/// The three terms of a stat's value: the flat sum, the sum of the percentages, and the product of the
/// multipliers.
using StatTerms = std::array<double, 3>;
inline constexpr StatTerms neutralTerms = {0, 0, 1};

inline StatTerms combined(const StatTerms& one, const StatTerms& other) {
    return {one[0] + other[0], one[1] + other[1], one[2] * other[2]};
}

/// An item that may be worth wearing in a slot.
struct GearOption {
    ItemId item;
    /// 0 if there is no budget.
    Coins price = 0;
    /// The item's weight in the slot's container, which may override the usual weight.
    Weight weight = 0;
    /// For each stat of the problem, the most that the item can add, with its share of its sets' bonuses.
    std::vector<StatTerms> gains;
    /// The least value of each stat that gear can change, by the stat's index.
    std::vector<std::pair<std::size_t, double>> requirements;
    std::bitset<mostGearSlots> blocks;
};

struct GearSlot {
    SlotRef slot;
    /// The likeliest to be the best come first.
    std::vector<GearOption> options;
    /// Whether swapping this slot's item with the previous slot's never changes anything.
    bool isLikePrevious = false;
};

/// A stat that bears on the choice of gear.
struct GearStat {
    std::string name;
    /// The actor's stat without any gear.
    StatSum bare;
    /// The least that any choice of gear can add to each term.
    StatTerms least = neutralTerms;
    /// Whether some multiplier is negative. The gains then have the multipliers without their signs.
    bool mayFlipSign = false;

    /// The highest value that the stat can have if gear adds at most this to each term.
    double highestWith(const StatTerms& most) const;
};

/// The choices that `best` searches among.
struct GearProblem {
    /// The stat that is asked about, and then those that useful items require.
    std::vector<GearStat> stats;
    std::vector<GearSlot> slots;
};

/// Leaves out each item that cannot help, and each that another item beats in every way. The actor must wear
/// nothing. Throws the error `limit` if the actor has too many slots.
GearProblem describeGear(const Act& act, const std::string& stat, std::optional<Coins> budget);

}  // namespace satchel::core
