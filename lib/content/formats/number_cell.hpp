#pragma once

#include <optional>
#include "base/value.hpp"
#include "formats/sheet.hpp"

namespace satchel::core {

/// Reads `1.5`, `25%` or `1,5`. Returns nothing if the cell is no number. Throws DocumentError if the cell
/// could be read in two ways; `wantsWhole` makes `1.000` such a cell.
std::optional<double> parseNumberCell(const Value& cell, NumberStyle style, bool wantsWhole);

/// Multiplies two finite numbers as the decimals that they are printed as, so that 3 times 0.1 is 0.3.
double decimalProduct(double one, double other);

}  // namespace satchel::core
