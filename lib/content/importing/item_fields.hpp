#pragma once

#include "importing/guess_parts.hpp"

namespace satchel::core {

/// Adds the guesses about the fields of items, such as a price and a slot, to the table's optional ones.
void guessItemFields(const Sample& sample, const ColumnsByRole& byRole, TableGuess& table);

}  // namespace satchel::core
