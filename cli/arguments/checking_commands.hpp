#pragma once

#include "arguments/command_table.hpp"

namespace satchel::core::cli {

// The arguments of the commands that search a game for faults.

Action declareSolve(CLI::App& command);
Action declareAudit(CLI::App& command);
Action declareBalance(CLI::App& command);
Action declareReport(CLI::App& command);
Action declareFuzz(CLI::App& command);
Action declareVerify(CLI::App& command);

}  // namespace satchel::core::cli
