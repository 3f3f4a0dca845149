#pragma once

#include <functional>

#include "importing/guess.hpp"
#include "importing/scene_text.hpp"

namespace satchel::core {

/// Why a scene with these sources does not load; empty if it does.
using FindFault = std::function<std::string(const Value::List& sources)>;

/// Keeps those guesses about a table with which it loads.
class TableImport {
public:
    /// `file` has the keys that every source of the table starts with.
    TableImport(Value file, Sample sample);

    bool isOfRecipes() const { return guess_.isOfRecipes; }
    /// Picks the id, and then the fields. Gives a notice for each guess that failed.
    Words settle(const FindFault& findFault);
    /// Once the scene's items are known. `findFault` has their sources already.
    Words settleCrafting(const FindFault& findFault) { return keepWhatLoads(true, findFault); }
    /// Puts the table's name before its ids if it has names of its own and shares ids with an earlier one.
    /// Adds its ids.
    void keepApartFrom(std::set<std::string>& earlierIds, const std::string& prefix);

    Value::List sources() const { return sourcesWith(kept_); }
    Words unusedColumns() const;
    std::string label() const {
        return file_["file"].text() + (sample_.at.empty() ? "" : " at " + cite(sample_.at));
    }

private:
    Value::List sourcesWith(const std::vector<Guess>& guesses) const;
    Words keepWhatLoads(bool isCrafting, const FindFault& findFault);

    Value file_;
    Sample sample_;
    TableGuess guess_;
    Guess id_;
    std::vector<Guess> kept_;
};

}  // namespace satchel::core
