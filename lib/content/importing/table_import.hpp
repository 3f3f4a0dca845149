#pragma once

#include <functional>

#include "importing/guess.hpp"
#include "importing/scene_text.hpp"

namespace satchel::core {

/// An error in a scene that is being tried.
struct TrialFault {
    /// `file:line:column`
    std::string place;
    /// The message, which includes the place.
    std::string message;
};

/// Returns the errors that keep a scene with these sources from loading.
using FindFaults = std::function<std::vector<TrialFault>(const Value::List& sources)>;

/// Tests the guesses about a table by loading it, and keeps the guesses that suit most of the cells.
class TableImport {
public:
    explicit TableImport(Sample sample);

    SourceSpec::Target into() const { return guess_.into; }
    bool isOfItems() const { return guess_.isOfItems(); }
    /// Picks the id, and then the fields.
    void settle(const FindFaults& findFaults);
    /// Picks the guesses about crafting. Call this once the scene's items are known; `findFaults` must
    /// already include their sources.
    void settleCrafting(const FindFaults& findFaults) { keepWhatSuits(true, findFaults); }
    /// If this table shares ids with an earlier table, and holds no items or has its own display names,
    /// prefixes its ids with the table's name and returns the shared ids. Otherwise adds its ids to
    /// `earlierIds`.
    std::set<std::string> keepApartFrom(std::set<std::string>& earlierIds);
    /// Notes a doubt if a recipe names an item by one of `sharedIds`, the ids that two tables both have.
    void doubtUsesOf(const std::set<std::string>& sharedIds);
    /// Notes a doubt if the rows have nothing that marks them as items, and name the items of other tables.
    void doubtBeingItems(const std::set<std::string>& itemIds);

    /// Messages about what was left out or assumed, each with the cause.
    const Words& notices() const { return guess_.notices; }
    /// Messages about what could not be determined, each starting with the table's label.
    Words doubts() const;
    Value::List sources() const { return sourcesWith(kept_); }
    /// The name of each unused column in quotes, or its number if it has no name.
    Words unusedColumns() const;

private:
    Value::List sourcesWith(const std::vector<Guess>& guesses) const;
    std::vector<TrialFault> faultsWith(const std::vector<Guess>& guesses, const FindFaults& findFaults) const;
    /// Adds the defaults that an engine leaves out of its files, for the columns that the source reads.
    Value withDefaults(Value source) const;
    /// Null if the id is made of several columns.
    const SampleColumn* idColumn() const;
    void pickId(const FindFaults& findFaults);
    void keepWhatSuits(bool isCrafting, const FindFaults& findFaults);
    void keep(const Guess& guess);

    Sample sample_;
    TableGuess guess_;
    Guess id_;
    std::vector<Guess> kept_;
};

}  // namespace satchel::core
