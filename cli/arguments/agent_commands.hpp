#pragma once

#include "arguments/command_table.hpp"

namespace satchel::core::cli {

// The arguments of the commands that agents and their authors use.
Action declarePlay(CLI::App& command);
Action declareServe(CLI::App& command);
Action declareMcp(CLI::App& command);
Action declareTasks(CLI::App& command);
Action declareEval(CLI::App& command);

}  // namespace satchel::core::cli
