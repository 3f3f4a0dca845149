#pragma once

#include "base/value.hpp"

#include <string>

namespace satchel::core::cli {

/// Returns the page of `satchel report`: the files in this folder, with the data embedded.
std::string reportPage(const Value& data);
/// Returns the page of `satchel report --results`.
std::string gamesPage(const Value& data);

}  // namespace satchel::core::cli
