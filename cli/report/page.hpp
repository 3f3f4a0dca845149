#pragma once

#include "base/value.hpp"

#include <string>

namespace satchel::core::cli {

/// The page of `satchel report`: the files beside this one, with the data in them.
std::string reportPage(const Value& data);

}  // namespace satchel::core::cli
