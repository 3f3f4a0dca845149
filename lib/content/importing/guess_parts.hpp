#pragma once

#include <map>

#include "importing/column_roles.hpp"
#include "importing/sample.hpp"

namespace satchel::core {

// What guesses about items and about recipes are both made from.

/// The columns of a sample that could play each role, the likeliest first.
class ColumnsByRole {
public:
    explicit ColumnsByRole(const Sample& sample);

    const std::vector<const SampleColumn*>& all(ColumnRole role) const;
    const SampleColumn* first(ColumnRole role) const {
        return all(role).empty() ? nullptr : all(role).front();
    }

private:
    std::map<ColumnRole, std::vector<const SampleColumn*>> columns_;
};

std::string holeFor(const SampleColumn& column);
/// The column's cells that mean none, as its `values`.
Value nonesIn(const SampleColumn& column, bool isZeroNone = false);
/// The keys of a source, with more of them laid over.
Value mergedKeys(const Value& base, const Value& top);

}  // namespace satchel::core
