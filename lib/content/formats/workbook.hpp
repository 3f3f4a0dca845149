#pragma once

#include "base/value.hpp"
#include "formats/sheet.hpp"

namespace satchel::core {

/// The sheets of an .xlsx workbook, in the order of their tabs. A sheet is unpacked when it is first read.
/// Throws DocumentError at `position`.
Sheets sheetsOfWorkbook(const std::filesystem::path& path, SourcePosition position);

}  // namespace satchel::core
