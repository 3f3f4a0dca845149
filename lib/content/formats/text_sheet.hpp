#pragma once

#include "formats/sheet.hpp"

namespace satchel::core {

/// The sheet in CSV or TSV text whose lines end in LF. A first line such as `sep=|` is not a row.
std::shared_ptr<const Sheet> sheetOfText(std::filesystem::path path, std::string text);

}  // namespace satchel::core
