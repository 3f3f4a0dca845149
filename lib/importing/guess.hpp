#pragma once

#include "importing/sample.hpp"

namespace satchel::core {

/// Some of a source's keys, and the columns that they use.
struct Guess {
    /// Rows that are worn, used or crafted are picked by `where`, and so get a source of their own.
    enum class Layer : std::uint8_t { all, worn, used, crafted };

    Words columns;
    Value keys;
    Layer layer = Layer::all;
};

/// How the rows of a sample might be read. Only loading them can tell.
struct TableGuess {
    bool isOfRecipes = false;
    /// The likeliest first.
    std::vector<Guess> ids;
    /// What the rows cannot do without.
    Guess required;
    std::vector<Guess> optional;
};

TableGuess guessTable(const Sample& sample);
/// Nothing unless it is the items, weapons or armours of RPG Maker MV or MZ.
std::optional<TableGuess> guessRpgMakerTable(const Sample& sample);

}  // namespace satchel::core
