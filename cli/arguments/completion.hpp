#pragma once

#include <string>

#include "io/status.hpp"

namespace satchel::core::cli {

/// Made from the command table and the verb table.
Exit printCompletion(const std::string& shell);

}  // namespace satchel::core::cli
