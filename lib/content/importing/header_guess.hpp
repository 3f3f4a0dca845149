#pragma once

#include "formats/sheet.hpp"

namespace satchel::core {

struct HeaderGuess {
    char separator = ',';
    /// The header row. It has no cells if the sheet has no rows.
    SheetRow row;
    /// False if the row could as well be the sheet's first item.
    bool isSure = true;
};

/// Finds the separator and the header of a sheet whose columns are not known. Throws DocumentError if the
/// sheet starts with data.
HeaderGuess guessHeader(const Sheet& whole, std::uint32_t file);

/// How many rows under the header explain the columns, with types or notes, and are no data.
std::uint32_t countRowsOfRemarks(const Sheet& sheet, const HeaderGuess& header, std::uint32_t file);

/// Whether each cell of the row is blank or a divider.
bool hasOnlyDividers(const SheetRow& row);

}  // namespace satchel::core
