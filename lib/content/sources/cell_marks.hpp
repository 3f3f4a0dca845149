#pragma once

#include <string_view>

namespace satchel::core {

// These functions recognise cells that are not data, such as spreadsheet errors and designers' dividers.

/// What a spreadsheet shows for a formula that failed, such as `#N/A`, `#BEZUG!` or `Err:502`.
bool isErrorValue(std::string_view cell);

/// Whether the cell is a ruled line, a comment or a Markdown fence, such as `-----`, `# Food` or
/// `=== FOOD ===`.
bool isDivider(std::string_view cell);

/// Like `isDivider`, but also true for text such as `[Food]` or `#food`, which is a divider only if its row
/// has no other cell.
bool isDividerWhenAlone(std::string_view cell);

/// The label of a row of sums, such as `Total`.
bool isLabelOfSums(std::string_view cell);

/// Whether the cell is a usual way to write "nothing", such as `-`, `-1` or `None`.
bool meansNone(std::string_view cell);

/// Whether the cell is a number in some notation, such as `-3`, `1.234,5` or `25%`.
bool isNumberCell(std::string_view cell);

}  // namespace satchel::core
