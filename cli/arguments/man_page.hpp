#pragma once

#include <string>

namespace satchel::core::cli {

/// satchel(1) in roff, made from the table of commands.
std::string manPage();

}  // namespace satchel::core::cli
