#pragma once

#include <span>

#include "solver/conversions.hpp"

namespace satchel::core {

/// Tries to prove that these inputs can never be at hand together, however long one converts: it looks for
/// prices at which no conversion makes a profit and the stock is worth less than the inputs. That settles the
/// cases, such as ingots and nuggets that turn into each other, with too many states to list. The arithmetic
/// is exact.
bool isBeyondMeans(std::span<const Conversion::Input> inputs, std::span<const Conversion* const> conversions,
                   std::span<const int> stock);

}  // namespace satchel::core
