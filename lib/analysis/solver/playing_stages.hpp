#pragma once

#include "solver/case_file.hpp"

namespace satchel::core {

/// The stages that search through the real rules: first with only the moves that can help, in a bag that has
/// room for everything, and then with every move.
void runPlayingStages(CaseFile& file);

}  // namespace satchel::core
