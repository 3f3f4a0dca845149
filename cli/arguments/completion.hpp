#pragma once

#include <string>

#include "io/status.hpp"

namespace satchel::core::cli {

/// Prints the shell's completion script, which is made from the command table and the verb table.
Exit printCompletion(const std::string& shell);

}  // namespace satchel::core::cli
