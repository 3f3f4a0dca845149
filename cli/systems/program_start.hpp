#pragma once

#include "base/text.hpp"

namespace satchel::core::cli {

/// Prepares the standard streams, and returns the arguments after the program's name, in UTF-8.
Words startProgram(int argc, const char* const* argv);

}  // namespace satchel::core::cli
