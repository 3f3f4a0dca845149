#pragma once

#include <deque>

#include "importing/guess.hpp"

namespace satchel::core {

/// The columns of an ingredient, a product, a drop or a ware. A cell of `item` may hold a whole list of
/// items.
struct EntryColumns {
    const SampleColumn* item = nullptr;
    const SampleColumn* count = nullptr;
    const SampleColumn* least = nullptr;
    const SampleColumn* most = nullptr;
    const SampleColumn* chance = nullptr;
    const SampleColumn* weight = nullptr;

    std::vector<const SampleColumn*> all() const;
};

/// Tells sibling columns apart by their names and their cells. `item` is null if none names items.
EntryColumns entryColumnsAmong(const std::vector<const SampleColumn*>& siblings, const Sample& sample);

/// The same for the keys of a column that holds a map, or a list of maps or pairs.
EntryColumns entryColumnsWithin(const SampleColumn& holder, const Sample& sample);

/// Columns such as `Item1` and `Item2` as one column `Item*`.
class NumberedSeries {
public:
    explicit NumberedSeries(const Sample& sample);

    /// The series that has all these columns and no other filled one. Null if there is none.
    const SampleColumn* seriesOf(const std::vector<const SampleColumn*>& columns) const;
    std::vector<const SampleColumn*> all() const;

private:
    /// Each series, with its filled columns.
    std::deque<std::pair<SampleColumn, std::vector<const SampleColumn*>>> series_;
};

/// The mapping of these entries to the list under `key`. Sets a notice if it assumes a scale for a chance.
Guess guessEntries(std::string_view key, const std::vector<EntryColumns>& entries, const Sample& sample);

}  // namespace satchel::core
