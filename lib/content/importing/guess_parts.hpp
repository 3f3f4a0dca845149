#pragma once

#include <map>

#include "importing/column_roles.hpp"
#include "importing/guess.hpp"

namespace satchel::core {

// The helpers that guesses about items and guesses about recipes share.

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

bool isNumeric(const std::string& cell);
Value mapOf(std::string_view key, Value value);
/// A guess that fills these fields from one column, with these `values` for it.
Guess reading(const SampleColumn& column, Value fields, Value values);
/// Adds the optional guess that the column, unless it is null, fills the field of this key.
void addFieldGuess(const SampleColumn* column, std::string_view key, bool isZeroNone, TableGuess& table);
std::string holeFor(const SampleColumn& column);
/// A map for a source's `values`, from each of the column's cells that means none to null.
Value nonesIn(const SampleColumn& column, bool isZeroNone = false);
/// Lays the source keys in `top` over those in `base`.
Value mergedKeys(const Value& base, const Value& top);

}  // namespace satchel::core
