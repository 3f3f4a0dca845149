#pragma once

#include "importing/sample.hpp"
#include "schema/source_spec.hpp"

namespace satchel::core {

/// Some keys for a source, and the columns that those keys use.
struct Guess {
    /// Every layer but `all` applies only to some rows, or defines something else, and so gets a source of
    /// its own.
    enum class Layer : std::uint8_t { all, unstackable, worn, crafted, monsters };

    Words columns;
    Value keys;
    Layer layer = Layer::all;
    /// What the user is told if the guess is kept.
    std::string notice = {};
};

/// How the rows of a sample might be read. The guesses are tested by loading the rows.
struct TableGuess {
    SourceSpec::Target into = SourceSpec::Target::items;
    /// Whether the table has a column that only items have, such as a weight.
    bool hasFieldOfItems = false;
    /// The candidates for the id, the likeliest first.
    std::vector<Guess> ids;
    /// The keys without which the rows cannot be read.
    Guess required;
    std::vector<Guess> optional;
    /// The columns whose cells name items.
    Words itemColumns;
    /// Messages about what was left out on purpose.
    Words notices;
    /// Messages about what could not be determined, and may make the scene wrong.
    Words doubts;
    /// Whether the whole table is skipped. A notice or a doubt says why.
    bool isLeftOut = false;

    bool isOfItems() const { return into == SourceSpec::Target::items; }
    bool isOfRecipes() const { return into == SourceSpec::Target::recipes; }
};

TableGuess guessTable(const Sample& sample);

}  // namespace satchel::core
