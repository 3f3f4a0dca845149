#pragma once

#include <set>
#include <vector>

#include "model/world.hpp"
#include "solver/survey.hpp"

namespace satchel::core {

/// An exchange of the economy, in terms of the items that matter to one search.
struct Conversion {
    struct Input {
        /// Any of these, as indexes into Conversions::items.
        std::vector<std::size_t> choices;
        int count = 1;
    };

    const Exchange* exchange = nullptr;
    std::vector<Input> inputs;
    std::vector<std::pair<std::size_t, int>> outputs;
};

/// The conversions that lead towards some wanted items and whose inputs can be come by, with their items.
struct Conversions {
    static constexpr int unlimited = 1'000'000'000;

    Conversions(const World& world, const Survey& survey, const std::set<ItemId>& wanted);

    /// Sorted by id.
    std::vector<ItemId> items;
    /// The copies of each in the world now.
    std::vector<int> stock;
    std::vector<Conversion> all;

    /// Those of these items that it has.
    std::vector<std::size_t> indexesOf(std::span<const ItemId> wanted) const;
};

}  // namespace satchel::core
