#pragma once

#include "importing/sample.hpp"

namespace satchel::core {

/// Some of a source's keys, and the columns that they use.
struct Guess {
    /// All but the first are of rows that `where` picks, and so get a source of their own.
    enum class Layer : std::uint8_t { all, unstackable, worn, used, crafted };

    Words columns;
    Value keys;
    Layer layer = Layer::all;
    /// What the user is told if the guess is kept.
    std::string notice = {};
};

/// How the rows of a sample might be read. Only loading them can tell.
struct TableGuess {
    bool isOfRecipes = false;
    /// Whether it has a column that only items have, such as a weight.
    bool hasFieldOfItems = false;
    /// The likeliest first.
    std::vector<Guess> ids;
    /// What the rows cannot do without.
    Guess required;
    std::vector<Guess> optional;
    /// The columns whose cells name items.
    Words itemColumns;
    /// What was left out on purpose.
    Words notices;
    /// What could not be told, and may make the scene wrong.
    Words doubts;
    /// Whether no row is read. A notice or a doubt says why.
    bool isLeftOut = false;
};

TableGuess guessTable(const Sample& sample);

}  // namespace satchel::core
