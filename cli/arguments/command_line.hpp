#pragma once

#include "io/status.hpp"

namespace satchel::core::cli {

/// Runs the command that the arguments name, reports what went wrong, and gives the exit status.
int runCommandLine(int argc, const char* const* argv);

}  // namespace satchel::core::cli
